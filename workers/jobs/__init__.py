"""What the workers do. A command does the same when no worker runs."""
