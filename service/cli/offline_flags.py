"""The shared options that read no setting, so that `paipu verify` starts without loading those."""

import click

from events.cores import usable_cores

json_option = click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=lambda: min(usable_cores(), 256),
    show_default="one for each usable core",
    metavar="N",
    help="How many processes share the work. The result is the same for any number.",
)
