"""Generated probability vectors, count vectors and sequences."""

from autograder.assignment.dealer import Dealer

_ZERO_PATTERNS = ("one zero", "one zero", "many zeros", "certain")


def simplex(dealer: Dealer, site: str, length: int, *, floor: float, zeros: bool) -> list[float]:
    if length < 1 or length * floor > 1 + 1e-12:
        raise ValueError(f"no probability vector has {length} entries of at least {floor}")
    edges = ("equal", "tie", "floor", "lopsided", "over one", "under one")
    pattern = dealer.pattern(site, (*edges, *(_ZERO_PATTERNS if zeros else ())))
    empty = _empty_places(dealer, pattern, length)
    size = length - len(empty)
    if pattern == "equal" or size == 1:
        entries = [1 / size] * size
    elif dealer.small or pattern in ("over one", "under one"):
        entries = _in_decimals(dealer, pattern, size, floor)
    else:
        weights = dealer.rng.dirichlet([1.0] * size)
        spot = dealer.place(size)
        if pattern == "tie":
            weights[spot - 1] = weights[spot]
        elif pattern == "floor":
            weights[spot] = 0 if floor else 1e-6
        elif pattern == "lopsided":
            weights *= 0 if floor else 1e-4
            weights[spot] = 1
        entries = (floor + (1 - size * floor) * weights / weights.sum()).tolist()
    remaining = iter(entries)
    return [0.0 if place in empty else next(remaining) for place in range(length)]


def _in_decimals(dealer: Dealer, pattern: str, size: int, floor: float) -> list[float]:
    """Round entries, as people type them. Added as floats, some miss 1 by a hair."""
    for unit in (10, 100, 10_000) if dealer.small else (100, 10_000):
        least = max(1, -int(-floor * unit // 1))
        if least * size > unit:
            continue
        for _ in range(1 if dealer.small else 200):
            parts = _split(dealer, unit - least * size, size)
            entries = [(least + part) / unit for part in parts]
            total = 0.0
            for entry in entries:  # not `sum`, which is more accurate from Python 3.12 on
                total += entry
            if total != 1 and (total > 1) == (pattern == "over one"):
                break
        return entries
    return [1 / size] * size


def _empty_places(dealer: Dealer, pattern: str, length: int) -> set[int]:
    if length < 2 or pattern not in _ZERO_PATTERNS:
        return set()
    spot = dealer.place(length)
    if pattern == "certain":
        return set(range(length)) - {spot}
    others = [place for place in dealer.rng.permutation(length).tolist() if place != spot]
    return {spot, *(others[1 : 1 + length // 2] if pattern == "many zeros" else ())}


def _split(dealer: Dealer, total: int, size: int) -> list[int]:
    parts: list[int] = dealer.rng.multinomial(total, dealer.rng.dirichlet([1.5] * size)).tolist()
    return parts


def counts(dealer: Dealer, site: str, length: int, total: int) -> list[int]:
    if total < 0 or (total and not length):
        raise ValueError(f"no count vector has length {length} and total {total}")
    if not length:
        return []
    pattern = dealer.pattern(site, ("even", "tie", *_ZERO_PATTERNS))
    empty = _empty_places(dealer, pattern, length)
    size = length - len(empty)
    parts = _split(dealer, total, size)
    if pattern == "even":
        parts = [total // size + (place < total % size) for place in range(size)]
    elif pattern == "tie" and size > 1:
        half, odd = divmod(parts[0] + parts[1], 2)
        parts[0] = parts[1] = half
        parts[-1] += odd
    remaining = iter(parts)
    return [0 if place in empty else next(remaining) for place in range(length)]


def sequence(dealer: Dealer, site: str, length: int, categories: int) -> list[int]:
    if categories < 1:
        raise ValueError("a sequence needs at least one category")
    pattern = dealer.pattern(site, ("sorted", "cycle", *_ZERO_PATTERNS))
    if pattern == "cycle":
        return [place % categories for place in range(length)]
    used = sorted(set(range(categories)) - _empty_places(dealer, pattern, categories))
    items: list[int] = dealer.rng.choice(used, size=length).tolist()
    return sorted(items) if pattern == "sorted" else items
