"""Event types, their schemas, decoding and limits."""
