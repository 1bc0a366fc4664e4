"""The built-in value types, as English says them."""
