"""What an instructor's own Python files import. Every worker loads this, so it imports nothing."""

from autograder.marks import Function, alternative, mistake

__all__ = ["Function", "alternative", "mistake"]
