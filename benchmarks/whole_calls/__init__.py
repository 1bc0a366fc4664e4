"""Whole calls in a writer's own words."""
