"""Allergies and other notes, on their way to whoever serves the caller."""
