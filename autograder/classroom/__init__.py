"""A whole class: downloads, batch grading, gradebooks and the report."""
