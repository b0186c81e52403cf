"""The README and the docs are true: their commands run, their records verify, and their links resolve."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.manual import PAGES, ROOT, anchors_of, blocks_of, links_of, prose_of
from tests.processes import environment
from tests.running import Service

RUN = ("sh", "python")
SHOWN = ("jsonl", "json", "text", "csv", "ini", "nginx", "sql", "yaml", "mermaid")

# Every command of a `sh` block runs as it is written, except one that is wholly matched by one of these.
_SETTINGS, _ARGUMENTS = r"(?:\w+=\S* )*", r"(?: [^|&;]*)?"
NOT_RUN = {
    "an install, which test_package.py tries": (
        r"(?:(?:\S*pipx?|uv tool|\S*python3? -m pip) install|python3? -m venv|git clone)" + _ARGUMENTS
    ),
    "the test command itself": _SETTINGS + r"(?:tests/run|\.ci/run)" + _ARGUMENTS,
    "a benchmark or the fault harness, which its own test runs at a small size": (
        _SETTINGS + r"\S*python3? -m (?P<module>tests\.[\w.]+)" + _ARGUMENTS
    ),
}
# This would never return, so only its flags are tried.
SERVES_FOR_EVER = _SETTINGS + rf"\S*(?P<served>paipu (?:serve|demo|api|worker){_ARGUMENTS})"
NEEDS_A_STORE = r"PAIPU_(?:URL|KEY|DATA)|\bpaipu (?!verify|simulate|schema|client|rules)"

PRELUDE = """
set -eu -o pipefail
# It reads to the end, so that pipefail doesn't take a closed pipe for a failure.
head() { command head "$@"; cat >/dev/null; }
"""


def pages_with(*languages):
    return [page for page in PAGES if any(block.language in languages for block in blocks_of(page))]


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def as_run(command):
    bare = re.sub(r"\s+#.*", "", command).strip()
    for reason, pattern in NOT_RUN.items():
        if found := re.fullmatch(pattern, bare):
            if module := found.groupdict().get("module"):
                path = ROOT / module.replace(".", "/")
                assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), command
            return f"echo {shlex.quote(f'not run, as {reason}: {bare}')}"
    found = re.fullmatch(SERVES_FOR_EVER, bare)
    return f"{found['served']} --help >/dev/null || exit" if found else command


def script_of(page):
    """A page is one sitting at a shell: its blocks share their variables and their files."""
    parts = [PRELUDE]
    for block in blocks_of(page):
        if block.language in RUN:
            parts.append(f"echo '--- {page.name}:{block.line}'")
        if block.language == "sh":
            lines = block.code.replace("\\\n", " ").splitlines()
            parts += (" && ".join(map(as_run, line.split(" && "))) for line in lines)
        elif block.language == "python":
            parts.append(f"python -c {shlex.quote(block.code)}")
    return "\n".join([*parts, "echo '--- the end'"])


def run_page(page, folder, settings):
    (folder / "page.sh").write_text(script_of(page))
    (folder / "scratch").mkdir()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with (folder / "output").open("wb") as output:
        shell = subprocess.Popen(
            ["bash", folder / "page.sh"],
            cwd=folder / "scratch",
            env=environment({"PATH": path, "NO_PROXY": "*", "no_proxy": "*"} | settings),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        code = shell.wait(400)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGTERM)
    printed = (folder / "output").read_text(errors="replace")
    block = printed[printed.rfind(f"--- {page.name}:") :]
    assert code == 0 and printed.endswith("--- the end\n"), f"exit {code} in {block[:100]}\n…{block[-3000:]}"


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """The folder of a demo that has been filled, sealed and stopped."""
    demo = Service(tmp_path_factory.mktemp("filled") / "data", command="demo")
    try:
        demo.start().drain()
    finally:
        demo.stop()
    return demo.data


@pytest.mark.slow
@each(pages_with(*RUN))
def test_a_pages_commands_run_in_order_on_a_fresh_demo(page, tmp_path, request, start_service):
    data = tmp_path / "data"
    if not re.search(NEEDS_A_STORE, script_of(page)):
        run_page(page, tmp_path, {"PAIPU_DATA": data})
        return
    # Under root, PostgreSQL's files belong to another user, which copytree would not keep.
    subprocess.run(["cp", "-a", request.getfixturevalue("filled"), data], check=True)
    demo = start_service(data=data, command="demo")
    run_page(page, tmp_path, {"PAIPU_DATA": data, "PAIPU_URL": demo.url, "PAIPU_KEY": demo.key})
    demo.stop()
    shutil.rmtree(data)


@pytest.mark.parametrize(
    "code", ["false\ntrue", "false | cat", "echo $UNSET", "exit 0", "paipu serve --prot 1"]
)
def test_a_block_that_fails_anywhere_fails_its_page(tmp_path, code):
    page = tmp_path / "wrong.md"
    page.write_text(f"```sh\n{code}\n```\n")
    with pytest.raises(AssertionError, match=r"in --- wrong\.md:1"):
        run_page(page, tmp_path, {})


@each(PAGES)
def test_no_block_escapes_by_its_language(page):
    assert {block.language for block in blocks_of(page)} <= {*RUN, *SHOWN}
    assert not re.search(r"(?m)^\s*(```|~~~)", prose_of(page))


@pytest.mark.slow
@each(pages_with("jsonl"))
def test_a_record_is_clean_but_for_the_findings_that_its_section_names(page, paipu):
    for block in blocks_of(page):
        if block.language == "jsonl":
            done = paipu("verify", "-", "--json", input=block.code)
            assert done.returncode in (0, 1) and done.stdout, done.stderr
            for report in map(json.loads, done.stdout.splitlines()):
                said = [finding["code"] for finding in report["findings"]] or [report["verdict"]]
                assert said == ["clean"] or all(f"`{word}`" in block.lead for word in said), report


@each(PAGES)
def test_every_relative_link_and_anchor_resolves(page):
    for link in links_of(page):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = unquote(link).partition("#")
            target = (page.parent / path).resolve() if path else page
            assert target.exists() and target.is_relative_to(ROOT), link
            assert not anchor or anchor in anchors_of(target), link


def test_the_readme_leads_to_every_page():
    assert {str(page.relative_to(ROOT)) for page in PAGES[1:]} <= {
        link.split("#")[0] for link in links_of(PAGES[0])
    }


def test_the_table_of_commands_has_every_command_and_no_other(paipu):
    listed = re.findall(r"(?m)^  (\S+)", paipu("--help").stdout.partition("Commands:")[2])
    tabled = re.findall(r"(?m)^\| `paipu ([a-z-]+)", (ROOT / "docs" / "commands.md").read_text())
    assert listed and set(tabled) == set(listed)
