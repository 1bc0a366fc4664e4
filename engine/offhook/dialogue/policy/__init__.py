"""Chooses among the actions that are allowed."""
