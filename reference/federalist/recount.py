"""Recompute essays.json from your own download of Project Gutenberg's eBook 1404, as plain text.

    python reference/federalist/recount.py 1404.txt assignments/federalist/essays.json

It solves two of the exercises, so keep it from students.
"""

import argparse
import json
import re
from pathlib import Path

from federalist import tokenize, word_counts

CREDIT = (
    "Word counts computed from The Federalist Papers by Alexander Hamilton, John Jay and "
    "James Madison, Project Gutenberg eBook 1404."
)
# The eBook's own bylines give the disputed essays to Madison, so they cannot serve as labels.
NOT_HAMILTON = {
    "Jay": [2, 3, 4, 5, 64],
    "Madison": [10, 14, *range(37, 49)],
    "joint": [18, 19, 20],
    "disputed": [*range(49, 59), 62, 63],
}
HEADING = re.compile(r"^FEDERALIST No\. (\d+)", re.MULTILINE)
# No. 37 has no signature, and runs up to the next heading.
BODY = re.compile(r"To the People of the State of New York(.*?)(?:^PUBLIUS|\Z)", re.M | re.DOTALL)


def count_essays(book):
    _, *parts = HEADING.split(book)
    numbers, bodies = list(map(int, parts[::2])), list(map(BODY.search, parts[1::2]))
    if numbers != list(range(1, 86)) or not all(bodies):
        raise ValueError("expected Nos. 1 to 85, each with its salutation, as in eBook 1404")
    authors = {number: name for name, essays in NOT_HAMILTON.items() for number in essays}
    return [
        {
            "number": number,
            "author": authors.get(number, "Hamilton"),
            "counts": dict(sorted(word_counts(tokenize(body[1])).items())),
        }
        for number, body in zip(numbers, bodies)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("book", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    try:
        essays = count_essays(options.book.read_text(encoding="utf-8"))
        lines = ",\n".join(json.dumps(essay, separators=(",", ":")) for essay in essays)
        text = f'{{"credit":{json.dumps(CREDIT)},"essays":[\n{lines}\n]}}\n'
        options.output.write_bytes(text.encode())
    except (OSError, ValueError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
