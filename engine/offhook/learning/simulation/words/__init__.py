"""Simulated calls in words."""
