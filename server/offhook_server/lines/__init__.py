"""Trained domains: loading, caching, training, reloading and adopting them."""
