"""The PostgreSQL and the broker that paipu runs for itself, and how a command reaches its store."""

from service.runtime.embedded.addresses import broker_url, database_url, opened_database
from service.runtime.settings import data_folder

__all__ = ["broker_url", "data_folder", "database_url", "opened_database"]
