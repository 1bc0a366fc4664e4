"""What callers have confirmed."""
