"""Trains the language models and the rescorer."""
