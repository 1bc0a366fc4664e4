"""Samples, and the voice detector's model."""
