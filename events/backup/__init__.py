"""The whole store and its keys as one file, written and restored."""
