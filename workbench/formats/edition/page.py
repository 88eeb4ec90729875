"""One HTML file with its type, style and script inside it. A kind of result supplies only the body."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import TextIO

from workbench.model.records import Document, Text

# Each font is embedded only if the texts have letters for it.
_FONTS = {
    "NotoSerif-Regular.ttf": re.compile(""),
    "NotoSerifHebrew-Regular.ttf": re.compile("[\u0590-\u05ff]"),
    "NotoSansGlagolitic-Regular.ttf": re.compile("[\u2c00-\u2c5f]"),
    "NotoSansGothic-Regular.ttf": re.compile("[\U00010330-\U0001034f]"),
    "MedievalSigns-Regular.otf": re.compile("[\uf160-\uf1ff]"),
}


def write_page(stream: TextIO, title: str, documents: Sequence[Document], body: Iterable[str], key: str = "") -> None:
    """`body` is markup. Elements that share a number in `data-links` light up together. `key` explains the signs."""
    folder = files("workbench.resources") / "edition"
    style = "".join(_font_faces(documents)) + (folder / "edition.css").read_text(encoding="utf-8")
    script = (folder / "edition.js").read_text(encoding="utf-8")
    policy = f"default-src 'none'; font-src data:; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    stream.write(
        f'<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n</head>\n"
        f'<body class="{"several" if len(documents) > 1 else "single"}">\n<h1 dir="auto">{escape(title)}</h1>\n<main>\n'
    )
    for part in body:
        print(part, file=stream)
    credits = [f"{one.text.name}: {one.text.rights}" for one in documents if one.text.rights]
    colophon = "".join(f"<p>{escape(line)}</p>" for line in (key, *credits) if line)
    stream.write(f"</main>\n<footer>{colophon}</footer>\n<script>{script}</script>\n</body>\n</html>\n")


def in_language(text: Text) -> str:
    """The attributes of an element that holds words of this text."""
    return f'lang="{escape(text.language)}" dir="{escape(text.direction)}"'


def _font_faces(documents: Sequence[Document]) -> Iterator[str]:
    for name, letters in _FONTS.items():
        if any(letters.search(segment.content) for document in documents for segment in document.segments):
            data = b64encode((files("workbench.resources") / "fonts" / name).read_bytes()).decode()
            yield f"@font-face{{font-family:{name.partition('-')[0]};src:url(data:font/sfnt;base64,{data})}}\n"


def _digest(content: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(content.encode()).digest()).decode()
