"""How paipu talks to the broker, which carries no work: a message only says that some is due."""

from typing import Any

from celery import Celery

SETTINGS: dict[str, Any] = {
    "task_ignore_result": True,
    # Left to its defaults, a publish blocks for seconds on a dead broker, and for good on a frozen one.
    "task_publish_retry": False,
    "broker_connection_timeout": 1,
    "broker_transport_options": {
        "max_retries": 0,
        "socket_timeout": 5,
        "socket_connect_timeout": 1,
        # A worker that waits for a message redials a broker that has been silent for about this long.
        "health_check_interval": 3,
    },
    "broker_connection_retry_on_startup": True,
    "broker_connection_max_retries": None,
    "worker_prefetch_multiplier": 1,
    "worker_enable_remote_control": False,
    "worker_hijack_root_logger": False,
    "worker_redirect_stdouts": False,
}


class Publisher:
    """Sends tasks, each to the queue of its own name. Not for sharing between threads."""

    def __init__(self, broker_url: str) -> None:
        self._app = Celery(broker=broker_url, set_as_current=False)
        self._app.conf.update(SETTINGS)
        self._connection: Any = None

    def top_up(self, task: str, wanted: int) -> None:
        """Have `wanted` calls waiting in the task's queue, so that it stays short with no worker running."""
        try:
            self._connection = self._connection or self._app.connection_for_write()
            waiting = self._connection.default_channel.queue_declare(task, durable=True, auto_delete=False)
            for _ in range(wanted - waiting.message_count):
                self._app.send_task(task, queue=task, connection=self._connection, ignore_result=True)
        except Exception:
            self.hang_up()
            raise

    def hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.collect()
