"""From YAML files and a reference solution to an answer key."""
