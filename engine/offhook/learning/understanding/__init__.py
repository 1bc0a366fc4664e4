"""Trains what reads a turn."""
