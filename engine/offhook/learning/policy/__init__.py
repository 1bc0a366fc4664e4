"""Trains the dialogue policy."""
