"""Commands that train a domain, and measure it."""
