"""What happened: event types, their readers, and the store that keeps them."""
