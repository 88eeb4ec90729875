"""From bytes to text, in whatever encoding."""

from contextlib import suppress

from workbench.model.languages import primary_language

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few words do not tell “è” from “č”, but their language does.
_LANGUAGES = {
    ("cp1252", "cp850", "mac_roman", "cp1253"): "la en de fr it es pt nl ca eu ga sv da no fi is",  # may quote Greek
    ("cp1250", "iso8859_2", "cp852"): "cs pl sk sl hr hu ro",
    ("cp1251", "koi8_r", "koi8_u", "cp866"): "ru bg uk be mk",
    ("cp1254",): "tr",
    ("cp1257",): "et lv lt",
}


def decode(data: bytes, language: str = "") -> tuple[str, str] | None:
    """The content and the name of its encoding, unless it is no text."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig"), "utf-8"
    from chardet import detect

    older = next((old for old, tags in _LANGUAGES.items() if primary_language(language) in tags.split()), ())
    candidates = (*_UNICODE, *older) if older and not data.startswith(b"<?xml") else None
    encoding = detect(data, max_bytes=len(data), prefer_superset=True, include_encodings=candidates)["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (content := data.decode(encoding)):
            return content.lstrip("\ufeff"), encoding.lower()
    return None
