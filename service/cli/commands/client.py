"""`paipu client`: the Python client, for a game server to copy."""

import sys
from importlib.resources import files

import click


@click.command()
def command() -> None:
    """Print the Python client: one file, with no dependencies."""
    sys.stdout.buffer.write(files("service").joinpath("client.py").read_bytes())
