"""Turns invented from a domain's examples and the shared phrases."""
