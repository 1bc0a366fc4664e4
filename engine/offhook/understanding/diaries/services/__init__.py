"""A service that is asked about, is wanted in words that no list has, or is not offered."""
