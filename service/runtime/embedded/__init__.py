"""The PostgreSQL and the broker that paipu runs for itself, and how a command reaches its store."""

from service.runtime.embedded.addresses import broker_url

__all__ = ["broker_url"]
