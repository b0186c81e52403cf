"""A relay on loopback, to a server's Unix socket, whose connections can go silent as after a failover."""

import asyncio
import threading
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict


def socket_of(database_url):
    parts = conninfo_to_dict(database_url)
    return f"{parts['host']}/.s.PGSQL.{parts['port']}"


class Relay:
    """A silent connection carries nothing, not even a hang-up, while the kernel still answers keepalives."""

    def __init__(self, target):
        # New connections go here.
        self.target = target
        self._era = 0
        self._ends = set()
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def database_url(self, direct_url):
        return f"postgresql://paipu@127.0.0.1:{self.port}/{conninfo_to_dict(direct_url)['dbname']}"

    def go_silent(self):
        """Every connection made so far, for good. Later ones work."""
        self._era += 1

    def close(self):
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _hang_up(self):
        self._server.close()
        for end in self._ends:
            end.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _join(self, from_client, to_client):
        era = self._era
        try:
            from_server, to_server = await asyncio.open_unix_connection(self.target)
        except OSError:
            return to_client.close()
        self._ends |= {to_client, to_server}
        await asyncio.gather(
            self._carry(from_client, to_server, era), self._carry(from_server, to_client, era)
        )
        for end in (to_client, to_server):
            self._ends.discard(end)
            end.close()
        return None

    async def _carry(self, source, sink, era):
        with suppress(OSError):
            while data := await source.read(1 << 16):
                if era == self._era:
                    sink.write(data)
                    await sink.drain()
        if era == self._era:
            sink.close()
