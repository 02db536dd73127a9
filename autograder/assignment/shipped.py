"""Where `build` puts things in its two zips, for the code that runs there to find them."""

# The Gradescope zip
KEY_FILE = "answer.key"  # setup.sh and run_autograder know a zip by this name
REFERENCE_FOLDER = "reference"

# The handout
CHECKER_FOLDER = "_selfcheck"
PUBLIC_KEY = f"{CHECKER_FOLDER}/public.key"
