"""Strong's dictionaries: looking numbers up, and extracting one from a tagged translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from workbench.engines.words.parts_of_speech import Analyser, can_tag
from workbench.model.errors import HexaplaError
from workbench.model.lexicon import ENTRY, GLOSS_SEPARATOR, entry, is_lexicon, renderings
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Annotation, Document, Result, ResultKind, Segment, Text
from workbench.model.strongs import parse_numbers
from workbench.model.tags import Tag, linked_tags, own_tags
from workbench.model.words import WORD
from workbench.project.file import Project
from workbench.project.navigation import segments_cited
from workbench.project.queries import Queries


def lexicons(queries: Queries) -> list[Text]:
    return [text for text in queries.texts() if is_lexicon(text)]


def entries(queries: Queries, number: str) -> list[tuple[Text, Segment, Mapping[str, str]]]:
    """What each lexicon says of a number, with the entry's lemma, transliteration and glosses."""
    found = []
    for text in lexicons(queries):
        for strongs in parse_numbers(number):
            ids = segments_cited(queries, text.id, str(strongs))
            about = {note.segment: note.attributes for note in queries.annotations(ids) if note.kind == ENTRY}
            segments = queries.segments_by_id(ids)
            found += [(text, segments[key], about.get(key, {})) for key in ids]
    return found


def glosses(queries: Queries, text: int) -> list[tuple[str, str]]:
    """Each number with each single word that the lexicon renders it by."""
    document = queries.document(text)
    numbers = {segment.id: segment.citation for segment in document.segments}
    return list(
        dict.fromkeys(
            (numbers[note.segment], word)
            for note in document.annotations
            if note.kind == ENTRY
            for rendering in renderings(note.attributes)
            for word in WORD.findall(rendering)
        )
    )


def extract_dictionary(
    project: Project, source: Text | Result | int, progress: Progress = SILENT, *, name: str = ""
) -> Text:
    """Algorithm 3 of Dörpinghaus: every number with the lemmas that a tagged text, or a tagging, renders it by."""
    project.require_writable()
    progress.step("Loading the tags")
    with project.snapshot() as queries:
        key = source if isinstance(source, int) else source.id
        item = next((result for result in queries.results() if result.id == key), None) or queries.text(key)
        if isinstance(item, Text):
            original = translation = queries.document(key)
            tags = own_tags(translation)
        elif item.kind is ResultKind.WORDS:
            linked = queries.linked_texts(key)
            original, translation = linked.documents
            tags = linked_tags(original, linked.links)
        else:
            tags = []
    if not tags:
        raise HexaplaError(f"“{item.name}” has no Strong's numbers to make a dictionary of.")
    made = list(_entries(_count(translation, tags, progress.part(0.2, 0.9)), own_tags(original)))
    with project.edit("Extract a dictionary") as editor:
        name = name.strip() or editor.free_name(f"Dictionary of {item.name}")
        about = translation.text
        text = Text(name, about.language, "Dict.", about.direction, item.name, about.rights, metadata={"lexicon": True})
        editor.add_document(Document(text, [segment for segment, _ in made], [note for _, note in made]))
        progress.step("Saving the dictionary", 1)
    return text


def _count(document: Document, tags: list[Tag], progress: Progress) -> Mapping[str, Counter[str]]:
    analyser = Analyser(document.text.language, tagging=can_tag(document.text.language))
    contents = {segment.id: segment.content for segment in document.segments}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tag in progress.through("Collecting the renderings", tags):
        words = [word for segment, start, end in tag.spans for word in WORD.findall(contents[segment][start:end])]
        if rendering := " ".join(map(analyser.lemma, words)):
            for number in tag.numbers:
                counts[number][rendering] += 1
    return counts


def _entries(counts: Mapping[str, Counter[str]], tokens: list[Tag]) -> Iterator[tuple[Segment, Annotation]]:
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    for token in tokens:
        if len(token.numbers) == 1 and token.lemma:
            lemmas[token.numbers[0]][token.lemma] += 1
    for number in sorted(counts, key=lambda number: (number[0], len(number), number)):
        ranked = _in_usual_case(counts[number])
        definition = ", ".join(f"{rendering} ({count})" for rendering, count in ranked)
        lemma = max(lemmas[number], key=lemmas[number].__getitem__, default="")
        yield entry(number, definition, lemma, "", GLOSS_SEPARATOR.join(rendering for rendering, _ in ranked))


def _in_usual_case(counts: Counter[str]) -> list[tuple[str, int]]:
    """Commonest first. A capital that only opens a sentence makes no rendering of its own."""
    usual: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for rendering, count in counts.most_common():
        merged[usual.setdefault(rendering.casefold(), rendering)] += count
    return merged.most_common()
