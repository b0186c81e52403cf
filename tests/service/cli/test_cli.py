"""The `paipu` command starts light, and fails with a message."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from service.cli import paipu as group

# The real `main`, with one more folder of commands.
WITH_COMMANDS = """
import sys
from service import cli
from service.cli import commands
commands.__path__.append(sys.argv.pop(1))
cli.main()
"""
COMMAND = """
import os, signal, sys, time
import click
from events.model.malformed import Malformed, Problem
from events.refusals import *

@click.command()
def command():
    {body}
"""


@pytest.fixture
def command(tmp_path):
    def start(body, **options):
        (tmp_path / "try_.py").write_text(COMMAND.format(body=body))
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen([sys.executable, "-c", WITH_COMMANDS, tmp_path, "try"], **options)

    return start


def outcome(process):
    _, errors = process.communicate()
    return process.returncode, errors


def test_the_version_is_the_installed_one(paipu):
    assert paipu("--version").stdout == f"paipu {version('paipu')}\n"


def test_every_command_is_listed_with_what_it_does(paipu):
    rows = paipu("--help").stdout.partition("Commands:\n")[2].splitlines()
    described = {row.split()[0] for row in rows if len(row.split()) > 2}
    assert described == set(group.list_commands(None)) >= {"serve", "api", "worker"}


def test_an_unknown_command_is_bad_usage(paipu):
    done = paipu("__init__")
    assert done.returncode == 2
    assert "No such command" in done.stderr


def test_only_the_chosen_command_is_imported(command):
    loaded = set(command("print(*sys.modules)").communicate()[0].split())
    assert {name for name in loaded if name.startswith("service.cli.commands.")} == {
        "service.cli.commands.try_"
    }
    assert not loaded & {"psycopg", "flask", "celery", "marshmallow", "tqdm"}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            r"raise Malformed([Problem('bad\x1b[2J\nline', 'a.jsonl', 3, 'seat')], more=2)",
            "a.jsonl, line 3, field seat: bad\\x1b[2J\\nline\nand at least 2 more",
        ),
        (r"raise NotFound('no match 武汉\x07')", "no match 武汉\\x07"),
        ("open('/no/such/file')", "/no/such/file: No such file or directory"),
        ("import psycopg; raise psycopg.OperationalError('it\\n  went')", "The database failed: it went"),
    ],
)
def test_a_failure_is_a_message_and_exit_2(command, body, message):
    assert outcome(command(body)) == (2, f"Error: {message}\n")


def test_a_bug_is_not_mistaken_for_faults_found(command):
    code, errors = outcome(command("1 / 0"))
    assert code == 70
    assert "ZeroDivisionError" in errors


def test_ctrl_c_is_quiet(command):
    body = "signal.signal(2, signal.default_int_handler); os.kill(os.getpid(), 2); time.sleep(60)"
    assert outcome(command(body)) == (130, "")


def test_a_closed_pipe_is_quiet(command):
    with command("while True: print('a line')") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full is Linux's")
def test_output_that_did_not_fit_on_the_disk_is_a_failure(command):
    with open("/dev/full", "w") as full:
        assert outcome(command("print('a line')", stdout=full)) == (2, "Error: No space left on device\n")
