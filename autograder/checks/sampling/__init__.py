"""Judges a random function by its distribution. docs/statistics.md derives the bounds."""
