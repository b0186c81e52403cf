"""The steps of a dispute or a re-scoring, with the label of the key that took each."""

from typing import Any

from events.store.database import Connection
from service.access.keys import labels_of


def with_key_labels(connection: Connection, steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    labels = labels_of(connection, {step["key"] for step in steps if step["key"]})
    return [step | {"key_label": labels.get(step["key"])} for step in steps]
