"""Reads turns that order items."""
