"""A domain's CSV tables."""
