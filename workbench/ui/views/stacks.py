"""Sets a row as an interlinear does: one text as stacks of words, and the others running on beneath.

A layer is one text of the row: 0 is the original, 1 the view's own translation, and the rest are other translations.
"""

import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from workbench.model.interlinear import Pairing, Word, is_doubtful
from workbench.model.morphology import spell_out
from workbench.model.records import SOURCE, TARGET, Annotation, Link, Status, Text
from workbench.model.tokens import SUPPLIED
from workbench.model.transliteration import transliterate
from workbench.ui.look import Look, font_cache, serif
from workbench.ui.views.interlinear_rows import WordRow
from workbench.ui.views.sentences import LEADING, Sentence

ORIGINAL, TRANSLITERATION, TRANSLATION = "Original", "Transliteration", "Translation"
LEMMA, NUMBER, MORPHOLOGY = "Lemma", "Number", "Morphology"
TIERS = (ORIGINAL, TRANSLITERATION, TRANSLATION, LEMMA, NUMBER, MORPHOLOGY)

# In ems.
_BETWEEN_STACKS, _BETWEEN_LINES, _PADDING, _BLANK = 1.0, 0.75, 0.8, 1.1
_MORPHOLOGY_LETTERS = 20
_RIGHT_TO_LEFT = "\u200f"  # keeps punctuation on its side of a word


class State(Enum):
    PLAIN = auto()
    UNLINKED = auto()
    DOUBTFUL = auto()
    CONFIRMED = auto()


def state_of(links: Sequence[Link]) -> State:
    if not links:
        return State.UNLINKED
    if any(map(is_doubtful, links)):
        return State.DOUBTFUL
    return State.CONFIRMED if all(link.status == Status.CONFIRMED for link in links) else State.PLAIN


class Face(NamedTuple):
    size: float  # ems
    leading: float
    ink: str  # the name of one of the Colours
    italic: bool = False
    family: str = ""


_HEAD, _POINTED_HEAD = Face(1.2, 1.65, "ink"), Face(1.45, 2.05, "ink")
_GLOSS, _OTHER_GLOSS = Face(0.93, 1.4, "rubric"), Face(0.93, 1.4, "spelling")
_CHAPTER, _ABSENT = Face(1.3, 2.6, "rubric", True), Face(0.8, 1.7, "faint", True)
_SOUND, _LEMMA, _APPARATUS = Face(0.8, 1.15, "faint", True), Face(0.87, 1.3, "faint"), Face(0.7, 1.0, "faint")


@font_cache
def font_of(face: Face, em: int) -> QFont:
    return serif(face.size * em, italic=face.italic, family=face.family)


@font_cache
def _metrics(face: Face, em: int) -> QFontMetricsF:
    return QFontMetricsF(font_of(face, em))


@font_cache
def _advance(content: str, face: Face, em: int) -> float:
    return _metrics(face, em).horizontalAdvance(content)


@lru_cache(maxsize=4096)
def _morphology_lines(morph: str) -> list[str]:
    return textwrap.wrap(spell_out(morph), _MORPHOLOGY_LETTERS)


@dataclass
class Cell:
    """A few words on one line. Without content it is a blank that a link should fill."""

    content: str
    face: Face
    layer: int = -1
    words: Collection[int] = ()
    state: State = State.PLAIN
    box: QRectF = field(default_factory=QRectF)


class Handle(NamedTuple):
    """Where a word can be pointed at."""

    box: QRectF
    layer: int
    word: int
    state: State = State.PLAIN
    own: QRectF | None = None  # its share of the top line, where several words head one stack

    @property
    def outline(self) -> QRectF:
        """A frame round the whole box would cut through what the words have in common beneath."""
        return self.own or self.box


class _RunningSentence(Sentence):
    leading = 2.15  # a candidate's digit stands between the lines


class RunningLine(NamedTuple):
    layer: int
    text: Text
    sentences: list[Sentence]


_Stack = list[list[Cell]]  # line by line


class Interlinear:
    """Its boxes are relative to the top of its row."""

    def __init__(
        self, row: WordRow, measure: QRectF, look: Look, lead: int, tiers: Collection[str], both: bool, heading: str
    ) -> None:
        """`lead` is the side whose order the stacks follow. With `both`, that text too runs on beneath."""
        self._pairings, self._own, self._row = row.pairings, row.pairings[0], row
        em = look.em
        self._measure, self._em, self._tiers, self._family_of = measure, em, tiers, look.family_of
        self.lead = lead if all(self._own.words) else SOURCE  # a translation without an original just runs on
        self.right_to_left = row.texts[self.lead].right_to_left
        self.layers = len(self._pairings) + 1
        self.cells: list[Cell] = []
        self.stacks: list[Handle] = []
        self.running: list[Handle] = []
        self.lines: list[RunningLine] = []
        self.height = float(round(_PADDING * em))
        self.captions: list[Cell] = []
        self._caption(heading, _CHAPTER)
        self.baseline = self.height + 1.2 * em
        self._wrap([(group, self._stack(group)) for group in self._groups()])
        for layer in range(self.layers):
            if both or layer != self.lead:
                self._run_on(layer)
        if not any(self._own.words):
            self._caption("Empty", _ABSENT)
        elif row.link and not all(self._own.words):
            self._caption(f"Not in the {'translation' if self._own.words[SOURCE] else 'original'}", _ABSENT)
        self.height = round(max(self.height, 2 * em) + _PADDING * em)

    def words(self, layer: int) -> list[Word]:
        return self._pairings[max(layer - 1, 0)].words[min(layer, TARGET)]

    def partners(self, layer: int, word: int) -> list[set[int]]:
        """For each layer, the words that go with this one."""
        tokens = {word} if layer == SOURCE else self._pairings[layer - 1].partners[TARGET][word]
        found = [set(tokens), *(pairing.partners_of(SOURCE, tokens) for pairing in self._pairings)]
        found[layer].add(word)
        return found

    def handles(self, layer: int) -> list[Handle]:
        """Where the cursor can stand in the original or in the view's own translation."""
        return self.stacks if layer == self.lead else [handle for handle in self.running if handle.layer == layer]

    def handle_at(self, point: QPointF) -> Handle | None:
        slack = self._em / 5
        handles = (*self.stacks, *self.running)
        return next((each for each in handles if each.box.adjusted(-slack, -1, slack, 1).contains(point)), None)

    def _caption(self, content: str, face: Face) -> None:
        if content:
            box = self._box(0, self.height, _advance(content, face, self._em), round(face.leading * self._em))
            self.captions.append(Cell(content, face, box=box))
            self.height = box.bottom()

    def _groups(self) -> list[list[int]]:
        """Neighbouring words that render the same tokens share a stack, if they are few enough to fit."""
        indexes, partners = range(len(self._own.words[self.lead])), self._own.partners[self.lead]
        if self.lead == SOURCE:
            return [[index] for index in indexes]
        runs = [list(run) for _, run in groupby(indexes, key=lambda index: partners[index] or index)]
        most = max(int(self._measure.width() / self._em / 8), 1)
        return [run[start : start + most] for run in runs for start in range(0, len(run), most)]

    def _stack(self, group: list[int]) -> _Stack:
        own = self._own
        tokens = group if self.lead == SOURCE else sorted(own.partners_of(TARGET, group))
        tagged = [own.words[SOURCE][index] for index in tokens]
        face = self._face_for(own.texts[self.lead], _POINTED_HEAD if self.right_to_left else _HEAD)
        stack: _Stack = []
        if self.lead == TARGET or ORIGINAL in self._tiers or not self._tiers:
            words = own.words[self.lead]
            marks = _RIGHT_TO_LEFT * self.right_to_left
            stack.append([Cell(f"{marks}{words[i].punctuated}{marks}", face, self.lead, (i,)) for i in group])
        if self.lead == TARGET and ORIGINAL in self._tiers:
            size = (1.25, 1.8) if own.texts[SOURCE].right_to_left else (1.0, 1.45)
            stack.append([self._gloss(own, SOURCE, tokens, own.links[TARGET][group[0]], Face(*size, "rubric"))])
        if TRANSLITERATION in self._tiers:
            stack.append([Cell(transliterate(own.wording(SOURCE, tokens)), _SOUND)])
        for layer, pairing in enumerate(self._pairings, 1):
            if pairing.words[TARGET] and layer != self.lead and (layer > TARGET or TRANSLATION in self._tiers):
                links = [link for token in tokens for link in pairing.links[SOURCE][token]]
                face = _GLOSS if layer == TARGET else _OTHER_GLOSS
                gloss = self._gloss(pairing, layer, pairing.partners_of(SOURCE, tokens), links, face)
                stack.append([gloss if tokens else Cell("", face)])
        if LEMMA in self._tiers:
            stack.append([Cell(" ".join(_tags(tagged, "lemma")), self._face_for(own.texts[SOURCE], _LEMMA))])
        if NUMBER in self._tiers:
            stack.append([Cell(" ".join(_tags(tagged, "strong")), _APPARATUS)])
        if MORPHOLOGY in self._tiers:
            stack += [[Cell(line, _APPARATUS)] for line in _morphology_lines(" ".join(_tags(tagged, "morph")))]
        return stack

    def _gloss(self, pairing: Pairing, layer: int, words: Collection[int], links: Sequence[Link], face: Face) -> Cell:
        wording = pairing.wording(min(layer, TARGET), words)
        # Words that stand in another row are only hinted at.
        absent = "" if not links else "…" if any(all(link.sides) for link in links) else "—"
        state = state_of(links) if all(pairing.words) else State.PLAIN
        return Cell(wording or absent, self._face_for(pairing.texts[min(layer, TARGET)], face), layer, words, state)

    def _face_for(self, text: Text, face: Face) -> Face:
        return face._replace(family=self._family_of(text))

    def _width(self, cell: Cell) -> float:
        if (width := _advance(cell.content, cell.face, self._em)) > self._measure.width():
            metrics = _metrics(cell.face, self._em)
            cell.content = metrics.elidedText(cell.content, Qt.TextElideMode.ElideMiddle, self._measure.width())
            width = metrics.horizontalAdvance(cell.content)
        return _BLANK * self._em if cell.state == State.UNLINKED else width

    def _wrap(self, stacks: Sequence[tuple[list[int], _Stack]]) -> None:
        em, measure = self._em, self._measure
        # A tier that is empty throughout, such as numbers in Plato, takes no room.
        filled = {
            tier
            for _, stack in stacks
            for tier, line in enumerate(stack)
            if any(cell.content or cell.state == State.UNLINKED for cell in line)
        }
        x, top = 0.0, self.height
        for group, stack in stacks:
            lines = [line for tier, line in enumerate(stack) if tier in filled]
            widths = [[self._width(cell) + 0.3 * em for cell in line] for line in lines]
            width = max([em, *map(sum, widths)]) - 0.3 * em
            if x and x + width > measure.width():
                x, top = 0.0, self.height + round(_BETWEEN_LINES * em)
            y = top
            for line, advances in zip(lines, widths, strict=True):
                left, height = x, round(line[0].face.leading * em)
                for cell, advance in zip(line, advances, strict=True):
                    cell.box = self._box(left, y, advance - 0.3 * em, height)
                    left += advance
                self.cells += line
                y += height
            y = max(y, top + em)
            starts = [x + sum(widths[0][:place]) for place in range(len(group))] if group[1:] else [x]
            for word, start, end in zip(group, starts, [*starts[1:], x + width + 0.3 * em], strict=True):
                box = self._box(start, top, end - start - 0.3 * em, y - top)
                own = QRectF(box.x(), top, box.width(), lines[0][0].box.height()) if group[1:] else None
                self.stacks.append(Handle(box, self.lead, word, own=own))
            x, self.height = x + width + _BETWEEN_STACKS * em, max(self.height, y)

    def _box(self, start: float, top: float, width: float, height: float) -> QRectF:
        left = self._measure.right() - start - width if self.right_to_left else self._measure.x() + start
        return QRectF(round(left), top, width, height)

    def _run_on(self, layer: int) -> None:
        pairing, side = self._pairings[max(layer - 1, 0)], min(layer, TARGET)
        text, words, links = pairing.texts[side], pairing.words[side], pairing.links[side]
        if not words:
            return
        self.height += round((0.1 if self.lines or not self.stacks else 0.45) * self._em)
        sentences: list[Sentence] = []
        for segment in pairing.cells[side]:
            own = [index for index, word in enumerate(words) if word.segment is segment]
            supplied = [
                Annotation(segment.id, words[index].token.start, words[index].token.end, SUPPLIED)
                for index in own
                if any(link.label == SUPPLIED for link in links[index])
            ]
            column = QRectF(self._measure.x(), self.height, self._measure.width(), 0)
            notes = self._row.notes.get(segment.id, ())
            sentence = _RunningSentence(
                segment, supplied, notes, column, self._em, text.right_to_left, family=self._family_of(text)
            )
            sentences.append(sentence)
            self.height = sentence.box.bottom()
            for index in own:
                state = state_of(links[index]) if all(pairing.words) and layer <= TARGET else State.PLAIN
                for box in sentence.block.boxes(words[index].token.start, words[index].token.end):
                    spare = round((box.height() - LEADING * sentence.font.pixelSize()) / 2)
                    place = box.translated(sentence.box.topLeft()).adjusted(0, spare, 0, -spare)
                    self.running.append(Handle(place, layer, index, state))
        self.lines.append(RunningLine(layer, text, sentences))


def _tags(words: Iterable[Word], name: str) -> Iterator[str]:
    return filter(None, (word.token.tags.get(name, "") for word in words))
