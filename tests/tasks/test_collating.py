from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import translation

from workbench.engines.collation.collator import collate as collate_words
from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Level, Segment, Status, Text
from workbench.model.variants import is_lacuna, units_of
from workbench.project.file import Project
from workbench.tasks.collating import collate, collate_again, collate_passages
from workbench.tasks.finding import find
from workbench.tasks.text_edits import delete_segment

PROSE = [segment.content for segment in translation(120)[1]]


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        yield opened


def add(project, *witnesses):
    texts = [Text(f"W{number}", "la") for number in range(len(witnesses))]
    with project.edit("Import") as editor:
        for text, contents in zip(texts, witnesses, strict=True):
            editor.add_document(Document(text, [Segment(content) for content in contents]))
    return [text.id for text in texts]


def table(project, result):
    contents = {s.id: s.content for text in result.texts for s in project.queries.segments(text)}
    return [
        (
            *(None if is_lacuna(cell) else " ".join(contents[s][a:b] for s, a, b in cell) for cell in link.sides),
            link.label,
        )
        for link in project.queries.links(result.id)
    ]


def test_variants_are_classed(project):
    texts = add(
        project,
        ["In principio erat verbum, et verbum erat apud Deum nostrum . Hoc est respublica lux vera hominum semper"],
        ["in principio erat uerbum et sermo erat apud Deo nostrum Hoc autem est res publica vera lux hominum semper"],
        ["In principio erat verbum et verbum erat Deum nostrum Hoc est respublica lux vera hominum semper"],
    )
    variants = [column for column in table(project, collate(project, texts)) if column[-1]]
    assert variants[:6] == [
        ("verbum,", "uerbum", "verbum", "spelling"),
        ("verbum", "sermo", "verbum", "word"),
        ("apud", "apud", "", "omission"),
        ("Deum", "Deo", "Deum", "ending"),
        ("", "autem", "", "addition"),
        ("respublica", "res publica", "respublica", "spelling"),
    ]
    assert [column[-1] for column in variants[6:]] == ["transposition"] * 2


def test_a_lacuna_is_no_omission_and_a_long_addition_no_lacuna(project):
    extra = [segment.content for segment in translation(8, seed=5)[1]]
    texts = add(project, PROSE, PROSE[:40] + PROSE[60:], PROSE[:90] + extra + PROSE[90:])
    columns = table(project, collate(project, texts))
    assert sum(column[1] is None for column in columns) == len(" ".join(PROSE[40:60]).split())
    assert [column[-1] for column in columns if column[-1]] == ["addition"] * len(" ".join(extra).split())


def test_a_moved_passage_is_a_transposition(project):
    moved = PROSE[:20] + PROSE[22:70] + PROSE[20:22] + PROSE[70:]
    labels = [column[-1] for column in table(project, collate(project, add(project, PROSE, moved))) if column[-1]]
    assert labels == ["transposition"] * 2 * len(" ".join(PROSE[20:22]).split())


def test_a_long_moved_passage_leaves_no_lacuna_but_in_a_witness_that_lacks_it(project):
    moved = PROSE[:20] + PROSE[30:90] + PROSE[20:30] + PROSE[90:]
    columns = table(project, collate(project, add(project, PROSE, PROSE, moved, PROSE[:20] + PROSE[30:])))
    words = len(" ".join(PROSE[20:30]).split())
    assert [column[-1] for column in columns if column[-1]] == ["transposition"] * 2 * words
    assert [sum(column[side] is None for column in columns) for side in range(4)] == [0, 0, 0, words]


def test_a_passage_in_three_places_is_a_transposition_in_each(project):
    texts = add(project, *(PROSE[2:place] + PROSE[:2] + PROSE[place:] for place in (20, 50, 80)))
    labels = [column[-1] for column in table(project, collate(project, texts)) if column[-1]]
    assert labels == ["transposition"] * 3 * len(" ".join(PROSE[:2]).split())


def test_a_formula_that_recurs_in_two_lacunae_is_no_transposition(project):
    whole = [*PROSE[:10], "amen amen dico vobis", *PROSE[10:110], "amen amen dico vobis", *PROSE[110:]]
    columns = table(project, collate(project, add(project, whole[:90], whole[30:])))
    assert {column[-1] for column in columns} == {""}


def test_a_passage_that_a_witness_has_lost_does_not_grow_to_the_whole_witness(project):
    texts = add(project, PROSE[:1], PROSE[:9])
    ends = [(first := project.queries.segments(text)[0].id, first) for text in texts]
    result = collate(project, texts, within=ends)
    delete_segment(project, ends[1][0])
    with pytest.raises(HexaplaError, match="“W1” no longer has this passage"):
        collate_again(project, result.id)


def test_collating_again_keeps_a_pinned_column(project):
    result = collate(project, add(project, ["arma virumque cano Troiae qui"], ["arma virumque cano Troiae qui"]))
    _, second, third, *_ = project.queries.links(result.id)
    pinned = replace(second, sides=(second.sides[0], third.sides[1]), status=Status.CONFIRMED, label="word")
    with project.edit("Pin") as editor:
        editor.update_links([pinned])
    collate_again(project, result.id)
    assert pinned in project.queries.links(result.id)
    assert [" ".join(filter(None, row)) for row in list(zip(*table(project, result), strict=True))[:2]] == [
        "arma virumque cano Troiae qui"
    ] * 2


def test_a_found_passage_is_collated_alone(project):
    vita, codex = add(project, PROSE[50:70], PROSE)
    search = find(project, vita, [codex])
    (passage,) = (link for link in project.queries.links(search.id) if link.level is Level.PASSAGE)
    result = collate_passages(project, [passage.id])
    collate_again(project, result.id)
    assert table(project, result) == [(word, word, "") for word in " ".join(PROSE[50:70]).split()]


def test_an_unrelated_witness_is_named(project):
    texts = add(project, PROSE, PROSE[:50], [segment.content for segment in translation(30)[0]])
    assert collate(project, texts[:2]).notice == ""
    assert "shared by “W2”." in collate(project, texts).notice


def test_words_that_a_recogniser_ran_together_are_one_column():
    edition = ["hoc", "erat", "in", "principio", "apud", "deum", "omnia"]
    assert collate_words([edition, ["hoc", "eratinprincpioapnd", "deum", "omnia"]]).tolist() == [
        [0, 0], [1, 1], [5, 2], [6, 3], [7, 4],
    ]  # fmt: skip


def test_one_witness_is_refused(project):
    with pytest.raises(HexaplaError, match="from 2 to 20"):
        collate(project, add(project, PROSE))


@pytest.mark.parametrize(
    "units", ["כָּל־|הָאָרֶץ", "слово.|и ·|бѣ", "λόγος·|καὶ", "·в҃·і҃·", "i.e.", "3.14", "«dixit».", "l'an"]
)
def test_a_maqaf_or_a_stop_ends_a_word_without_a_space(units):
    content = units.replace("·|бѣ", "· бѣ").replace("|", "")
    assert "|".join(content[a:b] for a, b in units_of(content)) == units


@given(st.text("ab ,·«\n", max_size=20))
def test_units_make_up_the_segment(content):
    assert "".join("".join(content[a:b] for a, b in units_of(content)).split()) == "".join(content.split())


witnesses = st.lists(
    st.lists(st.sampled_from(["a", "ab", "b", "abc", "c", "", "de", "ded"]), max_size=30), min_size=2, max_size=5
)


@given(witnesses, st.randoms())
def test_no_word_is_lost_or_doubled_and_the_order_of_witnesses_does_not_matter(texts, chance):
    fences = collate_words(texts)
    assert (fences[0].tolist(), fences[-1].tolist()) == ([0] * len(texts), list(map(len, texts)))
    assert (fences[1:] >= fences[:-1]).all() and (fences[1:] > fences[:-1]).any(axis=1).all()
    order = chance.sample(range(len(texts)), len(texts))
    assert collate_words([texts[number] for number in order]).tolist() == fences[:, order].tolist()
