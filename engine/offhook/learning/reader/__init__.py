"""Trains the reader's adapter and heads: `make reader`. Nothing else needs torch."""
