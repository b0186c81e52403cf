"""The PostgreSQL and the broker that paipu runs for itself, and how a command reaches its store."""

from service.embedded.access import broker_url, database_url, opened_database
from service.settings import data_folder

__all__ = ["broker_url", "data_folder", "database_url", "opened_database"]
