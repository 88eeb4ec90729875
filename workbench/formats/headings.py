"""What tells a heading or a verse in text that has no markup."""

import re
from itertools import pairwise

DIVISION = re.compile(
    r"(?i:(?P<upper>book|liber|livre|libro|buch|part|canto|act|книга)"
    r"|chapter|caput|chapitre|capitolo|capítulo|kapitel|scene|глава)"
    r" +(?:(?P<number>\d{1,4}|[IVXLC]+)\b(?:[.:]? *$|[.:]? +\W*[^\Wa-z]|[.:]?[—-])|\w+\.?$)"
)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
LONGEST_HEADING = 80


def has_capital(line: str) -> bool:
    return line.lstrip("\"'“‘«([_")[:1].isupper()


def is_heading(line: str) -> bool:
    if len(line) > LONGEST_HEADING:
        return False
    return (line[0].isupper() and bool(DIVISION.match(line))) or line.startswith(("# ", "## ", "### "))


def numeral_value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    values = [_ROMAN_DIGITS[digit] for digit in numeral]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
