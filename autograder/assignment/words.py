"""Generated words and text."""

from autograder.assignment.dealer import Dealer

# Short words, and words that share a beginning, so that ties and sorting are put to the test.
_COMMON = """
    a an and as at be by i in is it no of on or the then there to up upon we while whilst
    able about act court courts each every free good great just kind law laws lazy man many
    may must new next one people power public quiz rule same state states such time union
    very vote war was which will with would year zeal
""".split()
_SEPARATORS = (" ", " ", " ", " ", " ", ", ", ". ", "; ", "\n", "? ", "! ", ": ")
_ODD_SEPARATORS = ("'", "-", "--", "_", "1787", " 42 ", "\t", "\r\n", "  ", '" ', " (", "/", ".")
_NEIGHBOURS_OF_LETTERS = "@[\\]^`{|}~"


def vocabulary(size: int) -> list[str]:
    """At least `size` distinct words."""
    words = list(_COMMON)
    while len(words) < size:
        words = list(dict.fromkeys([*words, *(word + more for word in words for more in _COMMON)]))
    return words[: max(size, len(_COMMON))]


def words(
    dealer: Dealer, site: str, length: int, *, distinct: bool, among: list[str] | None
) -> list[str]:
    pool = vocabulary(length if distinct else 0) if among is None else among
    if not pool:
        return []
    if distinct:
        pool = list(dict.fromkeys(pool))
        return [pool[index] for index in dealer.rng.permutation(len(pool))[:length]]
    pattern = dealer.pattern(site, ("one word", "all different"))
    kinds = {"one word": 1, "all different": length}.get(pattern, 1 + length // 2)
    chosen = [pool[index] for index in dealer.rng.permutation(len(pool))[:kinds]]
    if len(chosen) == length:
        return chosen
    return [chosen[index] for index in dealer.rng.integers(len(chosen), size=length)]


def text(dealer: Dealer, site: str, length: int) -> str:
    pattern = dealer.pattern(site, ("odd separators", "odd ends", "symbols", "upper case"))
    separators = _SEPARATORS + (_ODD_SEPARATORS if pattern != "plain" or not dealer.small else ())
    if pattern in ("odd separators", "symbols"):
        separators = _ODD_SEPARATORS if pattern != "symbols" else tuple(_NEIGHBOURS_OF_LETTERS)
    pieces = []
    for word in words(dealer, site, length, distinct=False, among=None):
        spelling = (word, word, word, word.title(), word.upper())[dealer.below(5)]
        pieces += [word.upper() if pattern == "upper case" else spelling]
        pieces += [dealer.deal(f"{site} {pattern}", separators)]
    if pattern == "odd ends":
        return dealer.deal(f"{site} start", _ODD_SEPARATORS) + "".join(pieces)
    return "".join(pieces if dealer.below(2) else pieces[:-1])
