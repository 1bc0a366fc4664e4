"""Commands for whoever writes a domain."""
