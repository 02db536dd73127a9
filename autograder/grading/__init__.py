"""From an answer key and a submission to a Result."""
