"""Errors that a person can act on. The command line prints their text with no traceback."""


class AutograderError(Exception):
    """A wrong call, a broken assignment or a fault of the grader: exit status 2."""


class AssignmentError(AutograderError):
    """The staff's files are at fault. The text starts with the file and, if known, the line."""


class ConfinementError(AutograderError):
    """Student code cannot be run safely on this machine."""


class UploadError(AutograderError):
    """An upload cannot be graded. The text is for the student: what was found, what is wanted."""
