"""A domain's own code or service: docs/writing/hooks.md."""
