"""Telephone audio and keys, apart from any signalling."""
