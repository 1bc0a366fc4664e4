"""Brings the state up to date with the caller's turn."""
