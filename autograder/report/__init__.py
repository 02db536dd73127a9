"""Renderers of a Result."""
