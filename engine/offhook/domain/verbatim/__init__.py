"""A turn as it was written, and what of it may not be kept."""
