"""Alerts: trouble that somebody should hear of, raised once and later cleared."""
