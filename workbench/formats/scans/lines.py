"""A line of print, as a PDF or OCR text gives it."""

import re
import unicodedata
from dataclasses import dataclass

from workbench.model.sentences import CLOSERS, FULL_STOPS, HALF_STOPS

# A note mark stands between these two in a line's content.
MARK_START, MARK_END = "\x03", "\x04"
MARK = re.compile(f"{MARK_START}([^{MARK_END}]*){MARK_END}")

_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass(slots=True)
class Line:
    content: str
    left: float  # both in letters of the usual width, from any fixed point of the page
    right: float
    spaced: bool = False  # there is a gap above it
    size: float = 0  # of its type; 0 if unknown
    opens_note: bool = False  # for certain

    def __post_init__(self) -> None:
        self.content = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), self.content)

    @property
    def words(self) -> str:
        return MARK.sub("", self.content).strip()

    @property
    def is_stopped(self) -> bool:
        return self.words.rstrip(CLOSERS + " ").endswith(tuple(FULL_STOPS + HALF_STOPS))


Page = list[Line]


def is_double_spaced(page: Page) -> bool:
    return sum(line.spaced for line in page) > max(4, 0.7 * len(page))


def marked(mark: str) -> str:
    return f"{MARK_START}{mark}{MARK_END}"
