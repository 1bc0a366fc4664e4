"""Tasks that offer the rows of a table or a hook."""
