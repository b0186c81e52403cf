"""`paipu schema`: the JSON Schema of an event."""

import json

import click


@click.command()
def command() -> None:
    """Print the JSON Schema of an event."""
    from events.model.json_schema import event_json_schema

    click.echo(json.dumps(event_json_schema(), indent=2))
