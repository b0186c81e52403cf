"""The HTTP API. Each module in `routes` is one part of it; the modules here are what they share."""

from service.api.app import create_app

__all__ = ["create_app"]
