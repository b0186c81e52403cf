"""Posting the feed's pages to the webhook's receiver, in order and at least once."""

import logging

from workers.jobs.job import Job, Worker
from workers.webhook import outbox
from workers.webhook.message import Undelivered, post

log = logging.getLogger(__name__)


def post_next(worker: Worker) -> bool:
    """Whether a page was taken. No connection to the database is held while the receiver is waited on."""
    assert worker.webhook
    if not (turn := outbox.take_turn(worker.database)):
        return False
    try:
        post(worker.webhook, turn.page)
    except Undelivered as error:
        log.warning("the webhook's receiver did not take a page: %s", error)
        outbox.failed(worker.database, turn, str(error))
        return False
    outbox.delivered(worker.database, turn)
    return True


JOB = Job("webhook", post_next, lambda _: 1, every_seconds=1, needs_webhook=True, own_thread=True)
