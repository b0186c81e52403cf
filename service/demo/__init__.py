"""The simulated hall that `paipu demo` serves."""
