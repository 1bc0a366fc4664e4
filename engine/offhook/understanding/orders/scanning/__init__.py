"""Turns the words of a turn into a row of units."""
