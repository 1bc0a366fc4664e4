"""Grammars that revise what a hearing was taken to mean."""
