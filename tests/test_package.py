"""The wheel, installed in an environment of its own outside the checkout, is all of paipu."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest

from events.games import GAME_NAMES
from tests import running
from tests.manual import ROOT
from tests.records import match_of, written

pytestmark = pytest.mark.slow

PACKAGES = ("events", "projections", "workers", "service")


def run(*command, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    # A build in the checkout would leave files there, and pick up those of an earlier one.
    source, litter = folder / "source", shutil.ignore_patterns("__pycache__")
    for name in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / name, source / name, ignore=litter)
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    files = {str(path.relative_to(source)) for name in PACKAGES for path in (source / name).rglob("*.*")}
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, source, cwd=folder)
    shutil.rmtree(source)
    [wheel] = folder.glob("paipu-*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv", cwd=folder)
    python = folder / "venv" / "bin" / "python"
    pip = sys.executable, "-m", "pip", "--disable-pip-version-check"
    pinned = "--constraint", ROOT / "constraints.txt"
    run(*pip, "--python", python, "install", "--no-compile", *pinned, wheel, cwd=folder)
    return SimpleNamespace(folder=folder, wheel=wheel, files=files, python=python)


def test_the_wheel_holds_every_file_of_the_four_packages_and_nothing_else(installed):
    with zipfile.ZipFile(installed.wheel) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == {
            re.sub("^service/paipu/", "paipu/", name) for name in installed.files
        }


def test_import_paipu_works_from_the_wheel(installed):
    code = "import paipu; print(paipu.Client.__name__, [r['verdict'] for r in paipu.verify_file('r.jsonl')])"
    written(installed.folder / "r.jsonl", match_of())
    assert run(installed.python, "-I", "-c", code, cwd=installed.folder) == "Client ['clean']\n"


def test_no_dependency_provides_one_of_our_names(installed):
    code = """
import importlib.metadata, json
tops = lambda files: sorted({file.parts[0].split(".")[0].lower() for file in files})
print(json.dumps({found.name: tops(found.files) for found in importlib.metadata.distributions()}))
"""
    provided = json.loads(run(installed.python, "-I", "-c", code, cwd=installed.folder))
    assert "flask" in provided["Flask"]
    assert [name for name, tops in provided.items() if set(tops) & set(PACKAGES)] == ["paipu"]


def test_the_demo_runs_from_the_wheel_with_its_pages_migrations_and_both_games(
    installed, start_service, monkeypatch
):
    paipu = installed.python.with_name("paipu")
    monkeypatch.chdir(installed.folder)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setattr(running, "PAIPU", [paipu])
    demo = start_service(command="demo")
    assert demo.drain()["set_aside"] == 0

    assert "<html" in demo.http.get("/").text
    for name in installed.files:
        if name.startswith("service/pages/") and name.endswith((".js", ".css")):
            assert demo.http.get(name.removeprefix("service")).status_code == 200, name
    for game in GAME_NAMES:
        [match] = demo.http.get("/v1/matches", params={"game": game, "limit": 1}).json()["items"]
        assert demo.http.get(f"/v1/matches/{match['match']}/audit").json()["settlements"]
        assert demo.http.get(f"/v1/matches/{match['match']}/explain?seq=3&lang=zh").json()["text"]
    run(paipu, "check", "--data", demo.data, cwd=installed.folder)
    assert "class Client" in run(paipu, "client", cwd=installed.folder)
    # Every command is imported for this list, so none needs a package that only the tests install.
    assert "verify" in run(paipu, "--help", cwd=installed.folder)
