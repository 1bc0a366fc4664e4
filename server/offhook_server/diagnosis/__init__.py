"""Tests whether this machine can take calls."""
