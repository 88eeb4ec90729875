"""CoNLL-U and CoNLL-X: a token to a row, and an empty row after each sentence."""

import re
from collections.abc import Mapping
from functools import lru_cache

from workbench.formats.source import Source, Transcript
from workbench.formats.tokens import mark_token, reference
from workbench.model.flow import Break, Flow
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

_COLUMNS, _FEWEST_COLUMNS = 10, 6
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_ID = re.compile(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?")


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    flow, content = Flow(), source.content
    sentences, in_sentence, cited = 0, False, False
    start = contracted_until = 0
    gap = ""
    for number, line in enumerate(_LINE.finditer(content), 1):
        if number % 20_000 == 0:
            progress.step("Reading the words", line.start() / len(content))
        row = line[0].strip()
        if not row or row.startswith("#"):
            if row.lstrip("# ").startswith(("newpar", "newdoc")):
                flow.divide(Break.FIRM)
            in_sentence = in_sentence and bool(row)
            continue
        cells = row.split("\t")
        if len(cells) < _FEWEST_COLUMNS or not (place := _ID.fullmatch(cells[0].strip())):
            raise source.error(f"is not CoNLL at line {number}: a word's row has a number and columns parted by tabs.")
        _, form, lemma, pos, xpos, morph, head, relation, _, other = (cells + ["_"] * _COLUMNS)[:_COLUMNS]
        if place[3]:
            continue  # an empty node
        if not in_sentence or (place[1] == "1" and not contracted_until):
            flow.divide(Break.SENTENCE)
            sentences, in_sentence, contracted_until, gap = sentences + 1, True, 0, ""
        # The words of a contraction, such as “del”, share its letters.
        if int(place[1]) > contracted_until:
            extras = _extras(other)
            flow.write(gap)
            cited = cited or "ref" in extras
            if "ref" in extras or not cited:
                flow.cite(reference(extras.get("ref", str(sentences))))
            start, contracted_until = flow.length, int(place[2] or 0)
            flow.write(form)
            gap = "" if extras.get("spaceafter") == "No" else " "
        if not place[2]:
            mark_token(flow, start, lemma=lemma, morph=morph, pos=pos, xpos=xpos, n=place[1], head=head, rel=relation)
    return Transcript(flow, has_own_sentences=True)


@lru_cache(maxsize=256)
def _extras(cell: str) -> Mapping[str, str]:
    return {name.lower(): value for name, _, value in (pair.partition("=") for pair in cell.split("|"))}
