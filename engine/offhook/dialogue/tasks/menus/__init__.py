"""The kinds of task that build on an order: deals, delivery and a time to be ready by."""
