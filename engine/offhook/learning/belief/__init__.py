"""Trains the belief tracker."""
