"""Finds what is wrong with a domain, or with this machine's set-up."""
