"""XML as strings, so that a long export needs no tree in memory."""

import re
from collections.abc import Mapping, Sequence

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'

_ESCAPES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"}
_ESCAPES |= dict.fromkeys([*range(32), 0xFFFE, 0xFFFF], " ") | {code: f"&#{code};" for code in (9, 10, 13)}
_NEEDS_ESCAPE = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')


def escape(content: str) -> str:
    """Control characters, which XML cannot hold, become spaces."""
    return content.translate(_ESCAPES) if _NEEDS_ESCAPE.search(content) else content


def element(name: str, attributes: Mapping[str, str], inner: str = "") -> str:
    """`inner` is markup already. Empty attributes are left out."""
    opening = _opening(name, attributes)
    return f"<{opening}>{inner}</{name}>" if inner else f"<{opening}/>"


def lines(name: str, attributes: Mapping[str, str], children: Sequence[str]) -> str:
    """An element with a child on each line, or nothing if it has none."""
    return "\n".join(enclosed(name, attributes, children))


def enclosed(name: str, attributes: Mapping[str, str], children: Sequence[str]) -> list[str]:
    """The same lines, not joined: copying a whole text into one string would stall the window."""
    inner = list(filter(None, children))
    return [f"<{_opening(name, attributes)}>", *inner, f"</{name}>"] if inner else []


def _opening(name: str, attributes: Mapping[str, str]) -> str:
    for key, value in attributes.items():
        if value:
            name += f' {key}="{escape(value)}"'
    return name


def leaf(name: str, content: str, attributes: Mapping[str, str] | None = None) -> str:
    return element(name, attributes or {}, escape(content)) if content else ""
