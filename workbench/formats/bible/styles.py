"""A Bible's layout, whatever its format, is recorded in annotations whose `style` is a USFM marker."""

import re

PARAGRAPH = "paragraph"  # a point where a paragraph or a line of poetry begins; also says what a heading or note is
STYLED = "hi"  # a span in a character style
SUPPLIED = "supplied"  # the span of the style `add`
REMARK = "remark"  # a point with a `reading` that is not printed as text: a running title, another verse number
PART = "part"  # a point where a part of a verse begins; `n` is its number, such as 4b

PSALM_TITLE = "d"
HEADING_STYLES = re.compile(r"(?:mte?|ms|s|sd|imte?|is)\d?|mr|sr|r|d|sp|qa|cd|iot")
INTRODUCTION_STYLES = re.compile(r"i(?:p[iqrc]?|m[iq]?|q\d?|b|li\d?|o\d?|ex|e)|periph")
PARAGRAPH_STYLES = re.compile(r"p(?:[orc]|m[ocr]?|[ih]\d?)?|m|mi\d?|cls|nb|b|q[rcd]|qm?\d?|l[hf]|lim?\d?|lit|tr")
BLOCK_STYLES = re.compile("|".join(one.pattern for one in (HEADING_STYLES, INTRODUCTION_STYLES, PARAGRAPH_STYLES)))
REMARK_STYLES = re.compile(r"id|ide|usfm|sts|rem|h\d?|toca?\d|c[lpa]|v[ap]|cat")
CLOSED_REMARKS = frozenset({"ca", "va", "vp", "cat"})  # the others fill a line
NOTE_STYLES = frozenset({"f", "fe", "ef", "x", "ex", "fig", "rq"})
NOTE_PARTS = re.compile(r"f(?:[rtqklwp]|qa)|x(?:[okqt]|ta)")  # each ends the one before

# The OSIS element, and its attributes, for a character style.
OSIS_STYLES: dict[str, tuple[str, dict[str, str]]] = {
    "add": ("transChange", {"type": "added"}),
    "nd": ("divineName", {}),
    "wj": ("q", {"who": "Jesus", "marker": ""}),
    "tl": ("foreign", {}),
    "it": ("hi", {"type": "italic"}),
    "bd": ("hi", {"type": "bold"}),
    "em": ("hi", {"type": "emphasis"}),
    "sc": ("hi", {"type": "small-caps"}),
    "sup": ("hi", {"type": "super"}),
}
OSIS_PREFIX = "x-usfm-"  # before a style that OSIS has no word for
