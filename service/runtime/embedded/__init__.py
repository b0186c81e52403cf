"""The PostgreSQL and the broker that paipu runs for itself, and how a command reaches its store."""
