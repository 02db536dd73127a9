"""Finding and reading a student's files. Nothing here runs them."""
