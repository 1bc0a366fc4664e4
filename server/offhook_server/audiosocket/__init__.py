"""Calls from Asterisk, by its AudioSocket protocol."""
