"""TLS, for SIP and for the pages."""
