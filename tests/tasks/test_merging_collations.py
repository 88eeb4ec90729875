import random
from dataclasses import replace

import pytest

from workbench.model.records import Document, Segment, Status, Text, new_id
from workbench.model.variants import is_lacuna
from workbench.project.copies import write_copy
from workbench.project.file import Project
from workbench.tasks.collating import collate, collate_again
from workbench.tasks.merging import apply_merge, preview_merge

WITNESSES = (
    "una duo tres quattuor quinque sex septem octo novem decem in principio erat verbum et verbum erat apud deum",
    "una duo tres quattuor quinque sex septem octo novem decem in principio autem erat sermo et erat uerbum deum",
    "in principio erat verbum et erat apud deo",
)


@pytest.fixture
def copies(tmp_path):
    with Project(tmp_path / "ours.hexapla", create=True) as ours:
        texts = [Text(name, "la") for name in "ABC"]
        with ours.edit("Import") as editor:
            for text, content in zip(texts, WITNESSES, strict=True):
                editor.add_document(Document(text, [Segment(content)]))
        collate(ours, [text.id for text in texts])
        write_copy(ours, tmp_path / "theirs.hexapla")
        with Project(tmp_path / "theirs.hexapla") as theirs:
            yield ours, theirs


def columns(project):
    return project.queries.links(project.queries.results()[0].id)


def decisions(project, author):
    return {(link.sides, link.label) for link in columns(project) if link.author == author}


def words(cell):
    return () if is_lacuna(cell) else cell


def correct(project, author, place, how):
    """Reclasses a column, joins it to the next, splits it in two, or moves a word of it on. Each is a pin."""
    links = columns(project)
    one, following = old = links[place : place + 2]
    joined = [words(a) + words(b) or a for a, b in zip(one.sides, following.sides, strict=True)]
    tables = {
        "reclass": [one.sides, following.sides],
        "join": [joined],
        "split": [(one.sides[0], (), ()), ((), *one.sides[1:]), following.sides],
        "move": [((), *one.sides[1:]), (joined[0], *following.sides[1:])],
    }
    pin = replace(one, label="ending", status=Status.CONFIRMED, author=author)
    made = [replace(pin, sides=tuple(sides), id=new_id()) for sides in tables[how] if any(map(words, sides))]
    with project.edit("Correct") as editor:
        editor.insert_links(editor.results()[0].id, made, after=following.id)
        editor.delete_links(link.id for link in old)


def assert_each_word_stands_once(project, witnesses=WITNESSES):
    for side, content in enumerate(witnesses):
        spans = [span for link in columns(project) for span in words(link.sides[side])]
        assert [content[start:end] for _, start, end in spans] == content.split()


@pytest.mark.parametrize("how", ["reclass", "join", "split", "move"])
def test_pins_and_classes_arrive_beside_ours(copies, how):
    ours, theirs = copies
    correct(ours, "Ann", 2, how)
    correct(theirs, "Bob", 13, how)
    own, plan = decisions(ours, "Ann"), preview_merge(ours, theirs.path)
    assert not plan.conflicts
    apply_merge(ours, plan)
    assert (decisions(ours, "Ann"), decisions(ours, "Bob")) == (own, decisions(theirs, "Bob"))
    assert_each_word_stands_once(ours)
    again = preview_merge(ours, theirs.path)
    assert not (again.arrivals or again.conflicts)


@pytest.mark.parametrize("seed", range(30))
def test_each_word_stands_once_however_corrections_overlap(copies, seed):
    ours, theirs = copies
    chance = random.Random(seed)
    for project, author in [(ours, "Ann"), (theirs, "Bob")] * 3:
        place = chance.randrange(7, len(columns(project)) - 1)
        correct(project, author, place, chance.choice(["reclass", "join", "split", "move"]))
    winner = decisions(theirs, "Bob") if seed % 2 else decisions(ours, "Ann")
    plan = preview_merge(ours, theirs.path)
    apply_merge(ours, plan, plan.conflicts if seed % 2 else ())
    assert_each_word_stands_once(ours)
    assert winner <= decisions(ours, "Ann") | decisions(ours, "Bob")


def test_notes_outlive_the_columns_that_they_were_on(copies):
    ours, theirs = copies
    correct(theirs, "Bob", 13, "join")
    for project, place, note in [(ours, 14, "Ours"), (theirs, 3, "Theirs")]:
        with project.edit("Note") as editor:
            editor.update_links([replace(columns(project)[place], note=note)])
    apply_merge(ours, preview_merge(ours, theirs.path))
    assert {place: link.note for place, link in enumerate(columns(ours)) if link.note} == {3: "Theirs", 13: "Ours"}


def test_a_word_that_only_we_have_keeps_its_place_under_their_pin(copies):
    ours, theirs = copies
    correct(theirs, "Bob", len(columns(theirs)) - 2, "join")
    (result,) = ours.queries.results()
    (segment,) = ours.queries.segments(result.texts[0])
    with ours.edit("Add a word") as editor:
        editor.update_segments([replace(segment, content=segment.content + " amen")])
    collate_again(ours, result.id)
    apply_merge(ours, preview_merge(ours, theirs.path))
    assert decisions(ours, "Bob")
    assert_each_word_stands_once(ours, (WITNESSES[0] + " amen", *WITNESSES[1:]))
    again = preview_merge(ours, theirs.path)
    assert not (again.arrivals or again.conflicts)
