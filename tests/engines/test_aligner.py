from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import Polyglot, translation

from workbench.engines.cognates import cognates
from workbench.engines.sentences.aligner import align_sentences
from workbench.engines.sentences.beads import Bead, Verdict
from workbench.engines.sentences.citations import shared_units
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import Segment


def found(alignment):
    return {(bead.source, bead.target) for bead in alignment.beads}


def recall(alignment, truth):
    return len(found(alignment) & set(truth)) / len(truth)


def test_a_long_text_teaches_its_own_words():
    source, target, truth = translation(600)
    alignment = align_sentences(source, target)
    assert alignment.verdict is Verdict.SOUND
    assert recall(alignment, truth) > 0.97


def test_windows_join_without_a_seam(monkeypatch):
    source, target, _ = translation(900)
    whole = found(align_sentences(source, target))
    monkeypatch.setattr("workbench.engines.sentences.course._WINDOW_CELLS", 1)
    assert found(align_sentences(source, target)) == whole


def test_a_short_text_needs_the_model_and_says_so_without():
    source, target, truth = translation(4)
    alone, helped = align_sentences(source, target), align_sentences(source, target, encoder=Polyglot())
    assert alone.verdict is Verdict.THIN
    assert max(bead.confidence for bead in alone.beads) <= 0.5
    assert (helped.verdict, found(helped)) == (Verdict.SOUND, set(truth))


def test_a_long_text_that_is_well_learnt_needs_no_model():
    source, target, truth = translation(1200)
    model = Polyglot()
    assert recall(align_sentences(source, target, encoder=model), truth) > 0.97
    assert not model.letters_read


def test_the_model_reads_only_the_doubtful_part_of_a_middling_text():
    source, target, truth = translation(600)
    model = Polyglot()
    alignment = align_sentences(source, target, encoder=model)
    assert 0 < model.letters_read < sum(len(segment.content) for segment in source + target) / 4
    assert recall(alignment, truth) > 0.98


@pytest.mark.parametrize(("beads", "model"), [(400, None), (40, Polyglot())])
def test_unrelated_texts_are_called_so(beads, model):
    alignment = align_sentences(translation(beads, seed=1)[0], translation(beads, seed=2)[1], encoder=model)
    assert alignment.verdict is Verdict.UNRELATED
    assert max(bead.confidence for bead in alignment.beads) <= 0.1


def test_an_omitted_passage_is_left_without_partners():
    source, target, truth = translation(500)
    first, last = truth[200], truth[215]
    alignment = align_sentences(source, target[: first[1][0]] + target[last[1][0] :])
    assert {((row,), ()) for row in range(first[0][0] + 1, last[0][0] - 1)} <= found(alignment)


def test_a_moved_passage_is_found():
    source, target, truth = translation(500)
    start, end, place = (truth[number][1][0] for number in (100, 103, 120))
    order = [*range(start), *range(end, place), *range(start, end), *range(place, len(target))]
    alignment = align_sentences(source, [target[number] for number in order])
    assert {(rows, tuple(map(order.index, columns))) for rows, columns in truth[100:103]} <= found(alignment)


def test_the_rest_keeps_in_step_with_a_fixed_bead_even_a_wrong_one():
    source, target, truth = translation(60)
    row, column = truth[30][0][0], truth[33][1][0]
    alignment = align_sentences(source, target, [Bead((row,), (column,))], Polyglot())
    for bead in alignment.beads:
        assert row not in bead.source and column not in bead.target
    assert set(truth[:28] + truth[36:]) <= found(alignment)


def test_shared_citations_decide_where_words_cannot():
    source, target, truth = translation(25)
    for unit, bead in enumerate(truth):
        for text, numbers in zip((source, target), bead, strict=True):
            for number in numbers:
                text[number] = replace(text[number], citation=f"1.{unit}")
    assert found(align_sentences(source, target)) == set(truth)


def test_citations_of_another_scheme_are_not_trusted():
    source, target, _ = translation(80)
    lines = [replace(segment, citation=f"1.{number}") for number, segment in enumerate(source)]
    chapters = [replace(segment, citation=f"1.{number // 3}") for number, segment in enumerate(target)]
    assert set(shared_units(lines, chapters)[0]) == {-1}


def test_names_are_heard_across_alphabets():
    pairs = cognates(["Λακεδαιμόνιοι", "Κῦρος", "ναῦς", "431"], ["ship", "431", "Cyrus", "Lacedaemonians", "432"])
    assert set(zip(pairs.source.tolist(), pairs.target.tolist(), strict=True)) == {(0, 3), (1, 2), (3, 1)}


def test_it_can_be_cancelled():
    with pytest.raises(Cancelled):
        align_sentences(*translation(50)[:2], progress=Progress(is_cancelled=lambda: True))


sentences = st.lists(st.text("ab 𐌰.;Ἀ7", min_size=1, max_size=60).map(Segment), min_size=1, max_size=14)


@given(sentences, sentences, st.booleans(), st.randoms())
def test_every_sentence_stands_in_one_bead(source, target, with_model, chance):
    rows, columns = (chance.sample(range(len(text)), len(text) // 3) for text in (source, target))
    fixed = [Bead((row,), (column,)) for row, column in zip(rows, columns, strict=False)]
    beads = align_sentences(source, target, fixed, Polyglot() if with_model else None).beads
    assert sorted(row for bead in [*beads, *fixed] for row in bead.source) == list(range(len(source)))
    assert sorted(column for bead in [*beads, *fixed] for column in bead.target) == list(range(len(target)))
    assert all(0 <= bead.confidence <= 1 for bead in beads)
