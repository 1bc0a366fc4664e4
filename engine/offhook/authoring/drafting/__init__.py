"""Drafts a domain from the files that an owner already has."""
