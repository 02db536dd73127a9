"""Attribute texts with your functions from federalist.py, and plot the log odds.

python who_wrote_it.py                            the disputed Federalist essays
python who_wrote_it.py A.txt B.txt UNKNOWN.txt    a text by A, a text by B, and one in doubt
"""

import argparse
import json
import math
import sys
from pathlib import Path

import federalist
from matplotlib.figure import Figure


def added_up(many_counts):
    total = {}
    for counts in many_counts:
        for word, count in counts.items():
            total[word] = total.get(word, 0) + count
    return total


def federalist_papers():
    """The word counts of the two candidates, and of each disputed essay."""
    data = json.loads(Path(__file__).with_name("essays.json").read_bytes())
    authors = {
        name: added_up(essay["counts"] for essay in data["essays"] if essay["author"] == name)
        for name in ("Hamilton", "Madison")
    }
    disputed = [essay for essay in data["essays"] if essay["author"] == "disputed"]
    return authors, {f"No. {essay['number']}": essay["counts"] for essay in disputed}


def count_file(path):
    text = path.read_text(encoding="ascii", errors="replace")
    if "\0" in text:
        raise ValueError(f"{path} is not plain text. Save it as UTF-8 text.")
    # tokenize takes ASCII, so any other character separates words.
    counts = federalist.word_counts(federalist.tokenize(text.replace("\ufffd", " ")))
    if not counts:
        raise ValueError(f"{path} has no words.")
    return counts


def own_files(first, second, unknown):
    if first == second:
        raise ValueError("The two known texts must be different files.")
    authors = {str(path): count_file(path) for path in (first, second)}
    return authors, {str(unknown): count_file(unknown)}


def report(authors, documents, size, alpha):
    """Print each document's verdict, and return its log odds of the first author."""
    vocabulary = list(federalist.top_words(added_up(authors.values()), size))
    models = [federalist.word_probabilities(each, vocabulary, alpha) for each in authors.values()]
    print(f"Log odds of {' over '.join(authors)}, on {len(vocabulary):,} words:")
    odds = {}
    for name, counts in documents.items():
        odds[name] = float(federalist.log_odds(counts, *models, 0.5))
        verdict = federalist.attribute(counts, authors, size, alpha) if odds[name] else "a tie"
        print(f"{name:>8} {odds[name]:10.2f}  {verdict}")
    return odds


def plot(odds, first, second):
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    colours = ["tab:orange" if value > 0 else "tab:blue" for value in odds.values()]
    axes.barh(list(odds), list(odds.values()), color=colours)
    axes.axvline(0, color="black")
    reach = 1.1 * max(1, *map(abs, odds.values()))
    axes.set(xlim=(-reach, reach), xlabel="Log odds")
    axes.set_title(f"Evidence for {second}", loc="left")
    axes.set_title(f"Evidence for {first}", loc="right")
    axes.invert_yaxis()
    return figure


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, help="none, or three text files")
    parser.add_argument("--size", type=int, default=200, help="words in the vocabulary (200)")
    parser.add_argument("--alpha", type=float, default=1.0, help="smoothing (1)")
    parser.add_argument("--plot", default="log_odds.png", help="the picture to write (%(default)s)")
    options = parser.parse_args()
    if len(options.files) not in (0, 3):
        parser.error("give three text files, or none")
    if options.size < 1 or not 0 < options.alpha < math.inf:
        parser.error("--size and --alpha must be above 0")
    try:
        authors, documents = own_files(*options.files) if options.files else federalist_papers()
    except (OSError, ValueError) as error:
        parser.error(str(error))
    odds = report(authors, documents, options.size, options.alpha)
    try:
        plot(odds, *authors).savefig(options.plot)
    except (OSError, ValueError) as error:
        parser.error(f"cannot write the plot: {error}")
    print(f"The plot is in {options.plot}")


if __name__ == "__main__":
    try:
        main()
    except NotImplementedError:
        sys.exit("Finish the functions in federalist.py first.")
