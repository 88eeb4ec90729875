"""Which encodings a file in a given language can be in. Bytes alone do not tell “è” from “č”."""

import re

from workbench.model.languages import guess_language, primary_language

_UNICODE = ("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_LANGUAGES = {
    ("cp1252", "mac_roman", "cp1253"): "la en de fr it es pt nl ca eu ga sv da no fi is",  # which may quote Greek
    ("cp1250", "iso8859_2"): "cs pl sk sl hr hu ro",
    ("cp1251", "koi8_r", "cp866"): "ru bg uk be mk",
    ("cp1254",): "tr",
    ("cp1257",): "et lv lt",
}
_SAMPLE_BYTES = 50_000
_MOST_ACCENTED = 0.25  # of the bytes; more, and it is not the Latin alphabet
_LONGER_WORD = re.compile(r"\w{3,}")  # the shortest words are common to too many languages


def likely_encodings(data: bytes, language: str) -> list[str]:
    """Empty if the language says nothing. Without a language, the unaccented words suggest one."""
    sample = data[:_SAMPLE_BYTES]
    if not language and sum(byte > 127 for byte in sample) < _MOST_ACCENTED * len(sample):
        language = guess_language(" ".join(_LONGER_WORD.findall(sample.decode("latin-1"))))
    older = next((old for old, tags in _LANGUAGES.items() if primary_language(language) in tags.split()), ())
    from_windows = b"\r\n" in sample
    return [*_UNICODE, *(name for name in older if not (from_windows and name == "mac_roman"))] if older else []
