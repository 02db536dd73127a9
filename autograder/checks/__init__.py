"""The kinds of check: how their cases are made and how answers are judged."""
