"""The instructor's commands: new, verify and build."""
