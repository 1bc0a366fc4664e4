"""Simulated callers, and how they are misheard."""
