"""The people whom an order is for, and which items are whose."""
