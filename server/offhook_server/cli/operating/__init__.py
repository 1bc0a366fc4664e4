"""Commands for whoever runs a line."""
