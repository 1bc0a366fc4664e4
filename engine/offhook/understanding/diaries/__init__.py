"""What only the callers of a diary say."""
