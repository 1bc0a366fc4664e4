"""Options that commands share, or that make up one group of settings."""
