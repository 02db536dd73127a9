"""What runs inside Gradescope's container. docs/gradescope.md describes the layout."""

KEY_FILE = "answer.key"  # setup.sh and run_autograder know a zip by this name
REFERENCE_FOLDER = "reference"
