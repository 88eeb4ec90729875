"""An entry of a SWORD module as OSIS, also from the older markups GBF and ThML."""

import html
import re

_TAG = re.compile(r"(<[^<>]*>)")
_PAIRED_TAG = re.compile(r"<(/?)(\w+)\b([^<>]*)(?<!/)>")
_ACROSS_VERSES = frozenset({"div", "chapter", "verse", "p", "lg", "l", "q"})  # and so are made milestones
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_GBF = {
    "FI": '<transChange type="added">', "Fi": "</transChange>", "FR": '<q who="Jesus">', "Fr": "</q>",
    "RF": "<note>", "Rf": "</note>", "RX": '<note type="crossReference">', "Rx": "</note>", "TS": "<title>",
    "Ts": "</title>", "TB": '<title type="psalm">', "Tb": "</title>", "CM": '<milestone type="x-p"/>', "CL": "<lb/>",
}  # fmt: skip
_THML = {
    "i": '<hi type="italic">', "/i": "</hi>", "note": "<note>", "/note": "</note>", "br": "<lb/>",
    "p": '<milestone type="x-p"/>', "/div": "</title>",
}  # fmt: skip
_VALUE = re.compile(r'value="([^"<&]*)"')


def as_osis(entry: str, markup: str) -> str:
    """Well-formed, which a verse of a module need not be."""
    return _balanced(_converted(entry, markup))


def _balanced(markup: str) -> str:
    """An end tag also ends what was left open inside it, so that a note never swallows the rest of its verse."""
    names: list[str] = []

    def balance(tag: re.Match[str]) -> str:
        closes, name, attributes = tag.groups()
        if name in _ACROSS_VERSES:
            return f'<{name} eID="open"/>' if closes else f'<{name}{attributes} sID="open"/>'
        if not closes:
            names.append(name)
            return tag[0]
        ended = ""
        while name in names and not ended.endswith(tag[0]):
            ended += f"</{names.pop()}>"
        return ended

    return _PAIRED_TAG.sub(balance, markup)


def _converted(entry: str, markup: str) -> str:
    if markup == "osis":
        return _BARE_AMPERSAND.sub("&amp;", entry)
    if markup not in ("gbf", "thml"):
        return html.escape(entry)
    parts = _TAG.split(entry)
    parts[::2] = [html.escape(html.unescape(part)) for part in parts[::2]]
    tags = [tag[1:-1] for tag in parts[1::2]]
    parts[1::2] = map(_from_gbf, tags) if markup == "gbf" else _from_thml(tags)
    return "".join(parts)


def _from_gbf(tag: str) -> str:
    if tag.startswith(("WG", "WH", "WTG", "WTH")) and tag[-1].isdigit():
        return _tags_of_last_word("lemma", tag[1:])
    return _tags_of_last_word("morph", tag[2:]) if tag.startswith("WT") else _GBF.get(tag, "")


def _from_thml(tags: list[str]) -> list[str]:
    converted, in_title = [], False
    for tag in tags:
        name = tag.partition(" ")[0].rstrip("/").lower()
        if name == "sync" and (value := _VALUE.search(tag)):
            converted.append(_tags_of_last_word("morph" if '"morph"' in tag.lower() else "lemma", value[1]))
        elif name == "div" and ("sechead" in tag or "title" in tag):
            converted.append("<title>")
            in_title = True
        else:
            converted.append(_THML.get(name, "") if in_title or name != "/div" else "")
            in_title = in_title and name != "/div"
    return converted


def _tags_of_last_word(attribute: str, value: str) -> str:
    return f'<w type="x-after" {attribute}="{html.escape(value)}"><seg/></w>'
