"""The PostgreSQL store: events, decisions and the work left to do."""
