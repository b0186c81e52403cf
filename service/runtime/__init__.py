"""Settings, serving, and the embedded servers."""
