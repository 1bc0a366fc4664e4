"""How callers find their way in a long menu: by numbers, and by asking what there is."""
