"""The `paipu` command: it imports only the chosen subcommand, and turns failures into messages."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from events.model.malformed import Malformed, printable
from events.refusals import Refusal
from service.cli import commands

# Python and click exit with 1 on all of these, but here that means faults found.
BUG = os.EX_SOFTWARE
INTERRUPTED = 130
PIPE_CLOSED = 141


class Failure(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__("\n".join(map(printable, message.split("\n"))))


class Commands(click.Group):
    """One subcommand for each module of `service.cli.commands`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _modules().get(cmd_name)
        if module is None:
            return None
        # Importing makes many objects and next to no garbage, so the collector would only slow the start.
        gc.disable()
        try:
            command: click.Command = import_module(f"{commands.__name__}.{module}").command
        finally:
            gc.freeze()
            gc.enable()
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            raise SystemExit(INTERRUPTED) from None
        except BrokenPipeError:
            _discard_output()
            raise SystemExit(PIPE_CLOSED) from None
        except (Malformed, Refusal) as error:
            raise Failure(str(error)) from None
        except OSError as error:
            _discard_output()
            cause = error.strerror or str(error)
            raise Failure(f"{printable(str(error.filename))}: {cause}" if error.filename else cause) from None
        except Exception as error:
            # Importing psycopg just to name its error would slow every command that has no database.
            driver = sys.modules.get("psycopg")
            if driver and isinstance(error, driver.OperationalError):
                raise Failure(f"The database failed: {' '.join(str(error).split())}") from None
            raise


def _modules() -> dict[str, str]:
    """Module names by command name; `import_.py` is `paipu import`."""
    files = (file for folder in commands.__path__ for file in os.listdir(folder))
    names = (file.removesuffix(".py") for file in files if file.endswith(".py") and file[0].isalpha())
    return {name.removesuffix("_").replace("_", "-"): name for name in names}


def _discard_output() -> None:
    """Python flushes standard output once more at exit, and would report a closed pipe or full disk again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="paipu", message="paipu %(version)s")
def paipu() -> None:
    """Keep, verify and score the records of Guandan and Wuhan Mahjong matches.

    Exit codes: 0 fine, 1 faults found, 2 bad input or usage.
    """


def main() -> None:
    # Ids and sentences may be Chinese whatever the terminal's encoding is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        paipu(prog_name="paipu")
    except Exception:
        sys.excepthook(*sys.exc_info())
        raise SystemExit(BUG) from None
