"""The task that closes rooms' statements on their schedules."""

from projections.statements.closing import close_next_due, rooms_due
from workers.app import app, database, take_turn
from workers.sweeper import Chore


@app.task(name="statements")
def statements() -> None:
    take_turn(lambda: close_next_due(database()))


CHORE = Chore("statements", lambda connection: len(rooms_due(connection)), every_seconds=5)
