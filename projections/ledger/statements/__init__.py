"""Room statements: a closed day, week or month that never changes."""
