"""Names a few of many things in a notice."""

from collections.abc import Sequence


def first_few(items: Sequence[object], most: int = 8, separator: str = ", ") -> str:
    rest = len(items) - most
    return separator.join(map(str, items[:most])) + (f" and {rest:,} more" if rest > 0 else "")
