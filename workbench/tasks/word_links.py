"""Corrects word links, and the bounds of words. Each call is one undo step."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from workbench.model.carrying import flagged
from workbench.model.errors import HexaplaError
from workbench.model.interlinear import Word, in_force, linkable_words, overlap
from workbench.model.own_words import CORRECTOR
from workbench.model.records import SOURCE, TARGET, Annotation, Level, Link, ResultKind, Side, Span, Status, new_id
from workbench.model.rows import one_sided, with_cell, with_marks
from workbench.model.tokens import OWN_WORD, SUPPLIED, TOKEN, UNTRANSLATED
from workbench.model.word_corrections import phrases, reworded
from workbench.project import neighbours
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.word_rows import replace_links
from workbench.tasks.author import current_author

ALONE = (UNTRANSLATED, SUPPLIED)  # by side
_CHANGED = "That word has changed meanwhile. Choose it again."


def link_words(
    project: Project, result: int, tokens: Sequence[Span], words: Sequence[Span], keep: Collection[Status] = ()
) -> None:
    """Each token is rendered by these words, and by those of its links whose status is in `keep`.

    The words leave the engine's proposals for other tokens, but no link that a person has decided.
    """
    if not (tokens and words):
        raise HexaplaError("Pick a word on each side first, with Return or Ctrl+click.")
    with _correcting(project, result, "Link words") as links:
        chosen = links.units(TARGET, words)
        tokens = sorted(links.units(SOURCE, tokens))
        if not (tokens and chosen):
            raise HexaplaError(_CHANGED)
        for link in filter(in_force, links.on(TARGET, chosen)):
            if not (link.sides[SOURCE] and (link.decided or _touches(link, SOURCE, tokens))):
                links.take_from(link, chosen)
        for token in tokens:
            old = links.on(SOURCE, [token])
            wanted = chosen | links.units(
                TARGET, (s for link in old if link.status in keep for s in link.sides[TARGET])
            )
            made = _confirmed(Link(((token,), links.phrases(wanted)), Level.WORD))
            refused, absorbed = [], []
            for link in old:
                # What is left of the token's old links is what it is not rendered by.
                if wrong := links.units(TARGET, link.sides[TARGET]) - wanted:
                    refused += reworded(with_cell(link, TARGET, links.phrases(wrong)), (), (), current_author())
                if in_force(link) or not wrong:
                    absorbed.append(link)
            links.replace(old, [*refused, with_marks(made, absorbed)])


def unlink_words(project: Project, result: int, tokens: Sequence[Span], words: Sequence[Span]) -> None:
    """The tokens lose all their words, and the words leave the phrases that they are in."""
    with _correcting(project, result, "Unlink words") as links:
        links.free(tokens, words)


def mark_alone(project: Project, result: int, side: int, spans: Sequence[Span]) -> None:
    """Tokens as untranslated, or words as supplied."""
    with _correcting(project, result, f"Mark as {ALONE[side]}") as links:
        links.mark(side, spans, ALONE[side])


def toggle_confirmed(project: Project, result: int, tokens: Sequence[Span], words: Sequence[Span]) -> None:
    """Confirms the links on these spans or, if all are confirmed, unconfirms them. Whole segments include their row."""
    with _correcting(project, result, "Confirm or unconfirm") as links:
        whole = all(span.end is None for span in (*tokens, *words))
        found = [
            link
            for link in (*links.on(SOURCE, tokens, rows=whole), *links.on(TARGET, words, rows=whole))
            if link.status != Status.REJECTED
        ]
        if not found:
            raise HexaplaError("This word has no link to confirm.")
        if unconfirmed := [link.id for link in found if link.status != Status.CONFIRMED]:
            neighbours.set_status(links.editor, unconfirmed, Status.CONFIRMED, current_author())
        else:
            neighbours.unconfirm(links.editor, (link.id for link in found))


def split_token(project: Project, result: int, side: int, token: Span, at: int) -> None:
    """`at` is an offset in the segment. Both halves keep the tags and the links, which then need review."""
    with _correcting(project, result, "Split a word") as links:
        word, _ = links.word_and_next(side, token)
        start, end, tags = word.token
        first, second = word.segment.content[start:at].rstrip(), word.segment.content[at:end].lstrip()
        if not (start < at < end and first and second):
            raise HexaplaError("A word can be split only between two of its letters.")
        halves = [Span(token.segment, start, start + len(first)), Span(token.segment, end - len(second), end)]
        _set_bounds(links.editor, side, token, halves, tags)
        for other in links.alike(side) if side == SOURCE else ():
            for link in other.on(SOURCE, [token]):
                heirs = with_cell(link, SOURCE, (halves[0],)), with_cell(link, SOURCE, (halves[1],))
                other.replace([link], [flagged(heirs[0]), flagged(replace(heirs[1], id=new_id()))])


def merge_tokens(project: Project, result: int, side: int, token: Span) -> None:
    """With the next word. The two pool their tags and their links, which then need review."""
    with _correcting(project, result, "Merge words") as links:
        first, second = links.word_and_next(side, token)
        if not second:
            raise HexaplaError("There is no word after this one to merge it with.")
        whole, both = Span(token.segment, token.start, second.token.end), (first.token.tags, second.token.tags)
        tags = {name: " ".join(dict.fromkeys(t[name] for t in both if t.get(name))) for name in (*both[0], *both[1])}
        if numbers := [*first.token.numbers, *second.token.numbers]:
            tags["strong"] = " ".join(dict.fromkeys(numbers))
        _set_bounds(links.editor, side, whole, [whole], tags)
        for other in links.alike(side):
            other.pool(side, whole)


class _Links:
    """A result's word links, within an edit."""

    def __init__(self, editor: Editor, result: int) -> None:
        self.editor, self._result = editor, editor.result(result)
        self._texts = [editor.text(text) for text in self._result.texts]
        self._words: dict[tuple[int, int], list[Word]] = {}

    def alike(self, side: int) -> list["_Links"]:
        """Of every result that has the same text on this side."""
        results = (result for result in self.editor.results() if result.kind is ResultKind.WORDS)
        return [_Links(self.editor, result.id) for result in results if result.texts[side] == self._texts[side].id]

    def on(self, side: int, spans: Collection[Span], *, rows: bool = False) -> list[Link]:
        links = self.editor.links_on((span.segment for span in spans), self._result.id)
        return [link for link in links if (rows or link.level == Level.WORD) and _touches(link, side, spans)]

    def units(self, side: int, spans: Iterable[Span]) -> set[Span]:
        return {word.span for span in spans for word in self._in(side, span.segment) if overlap(span, word.span)}

    def word_and_next(self, side: int, span: Span) -> tuple[Word, Word | None]:
        words = self._in(side, span.segment)
        for word, following in zip(words, [*words[1:], None], strict=False):
            if word.span == span:
                return word, following
        raise HexaplaError(_CHANGED)

    def phrases(self, words: Collection[Span]) -> Side:
        order = list(neighbours.texts_in_order(self.editor, {span.segment for span in words}))
        found = [word for segment in order for word in self._in(TARGET, segment) if word.span in words]
        return phrases((word.span for word in found), {word.segment.id: word.segment for word in found})

    def replace(self, before: Iterable[Link], after: Sequence[Link]) -> None:
        replace_links(self.editor, self._result.id, before, after)

    def free(self, tokens: Sequence[Span], words: Sequence[Span]) -> None:
        for link in filter(in_force, self.on(SOURCE, tokens)):
            self.replace([link], reworded(link, (), (), current_author()))
        for link in filter(in_force, self.on(TARGET, words)):
            self.take_from(link, self.units(TARGET, words))

    def take_from(self, link: Link, words: set[Span]) -> None:
        held = self.units(TARGET, link.sides[TARGET])
        self.replace([link], reworded(link, self.phrases(held - words), self.phrases(held & words), current_author()))

    def mark(self, side: int, spans: Sequence[Span], label: str) -> None:
        """Each word in these spans has no counterpart."""
        if not (units := sorted(self.units(side, spans))):
            raise HexaplaError(_CHANGED)
        for unit in units:
            earlier = [link for link in self.on(side, [unit]) if not all(link.sides)]
            self.free(*(([unit], ()) if side == SOURCE else ((), [unit])))
            made = replace(one_sided(2, side, (unit,)), level=Level.WORD, label=label)
            self.replace((), [_confirmed(with_marks(made, earlier))])

    def pool(self, side: int, whole: Span) -> None:
        """The links of two words become those of the word that they now make."""
        before = list(filter(in_force, self.on(side, [whole])))
        # If either was linked, the whole is not supplied or untranslated.
        kept = [link for link in before if all(link.sides)] or before
        groups = [kept] if kept and (side == SOURCE or not kept[0].sides[SOURCE]) else [[link] for link in kept]
        dropped = [link for link in before if link not in kept]
        after = []
        for group in groups:
            words = self.phrases(self.units(TARGET, (span for link in group for span in link.sides[TARGET])))
            sides = ((whole,) if side == SOURCE else group[0].sides[SOURCE], words)
            pooled = replace(group[0], sides=sides, author=max(link.author for link in group))
            pooled = with_marks(pooled, [*group, *dropped])
            after.append(pooled if sides == group[0].sides else flagged(pooled))
        self.replace(before, after)

    def _in(self, side: int, key: int) -> list[Word]:
        if (side, key) not in self._words:
            segment, _ = neighbours.segment_and_text(self.editor, key)
            self._words[side, key] = linkable_words(self._texts[side], side, segment, self.editor.annotations([key]))
        return self._words[side, key]


@contextmanager
def _correcting(project: Project, result: int, description: str) -> Iterator[_Links]:
    with project.edit(description) as editor:
        yield _Links(editor, result)


def _touches(link: Link, side: int, spans: Collection[Span]) -> bool:
    return any(overlap(own, span) for own in link.sides[side] for span in spans)


def _confirmed(link: Link) -> Link:
    return replace(link, status=Status.CONFIRMED, author=current_author())


def _set_bounds(editor: Editor, side: int, old: Span, new: Sequence[Span], tags: Mapping[str, str]) -> None:
    kinds = (TOKEN, OWN_WORD) if side == SOURCE else (OWN_WORD,)
    tags = tags and {**tags, CORRECTOR: current_author()}
    annotations = editor.annotations([old.segment])
    editor.delete_annotations(
        a.id for a in annotations if a.kind in kinds and overlap(old, Span(a.segment, a.start, a.end))
    )
    editor.put_annotations(
        [Annotation(key, start, end or 0, TOKEN if tags else OWN_WORD, tags) for key, start, end in new]
    )
