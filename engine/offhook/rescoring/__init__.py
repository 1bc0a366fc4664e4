"""Language models that depend on what was just asked."""
