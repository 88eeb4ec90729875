import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.model.flow import Break, Flow
from workbench.model.records import Role
from workbench.model.segmenting import LONGEST_SENTENCE, Segmentation, segment_flow
from workbench.model.sentences import SentenceRules

RULES = SentenceRules("la", frozenset(), small_starts=True)
STEPS = st.tuples(st.sampled_from(["plain", "mark", "note", "divide", "line"]), st.text("abC .;,-\n", max_size=12))


def letters(content):
    return "".join(filter(str.isalpha, content))


@given(st.lists(STEPS, max_size=12), st.sampled_from(Segmentation))
def test_no_letter_is_lost_and_marks_stay_on_their_letters(steps, segmentation):
    flow = Flow()
    for number, (step, content) in enumerate(steps):
        start = flow.length
        (flow.note(Role.NOTE) if step == "note" else flow).write(content)
        if step == "mark":
            flow.span(start, str(number), {})
        elif step == "divide":
            flow.divide(Break.PARAGRAPH)
        elif step == "line":
            flow.point("line", {})
    segments, annotations = segment_flow(flow, RULES, segmentation)
    contents = {segment.id: segment.content for segment in segments}

    for role in (Role.MAIN, Role.NOTE):
        written = "".join(content for step, content in steps if (step == "note") == (role is Role.NOTE))
        assert letters("".join(one.content for one in segments if one.role is role)) == letters(written)
    for number, (step, content) in enumerate(steps):
        if step == "mark":
            marked = [contents[one.segment][one.start : one.end] for one in annotations if one.kind == str(number)]
            assert letters("".join(marked)) == letters(content)
    assert all(0 <= one.start <= one.end <= len(contents[one.segment]) for one in annotations)
    assert all(0 <= one.anchor_offset <= len(contents[one.anchor]) for one in segments if one.anchor)


def test_unpunctuated_text_is_cut_between_words():
    flow = Flow()
    flow.write("verbum " * 2000)
    segments, _ = segment_flow(flow, RULES)
    assert max(len(segment.content) for segment in segments) <= LONGEST_SENTENCE
    assert " ".join(segment.content for segment in segments).split() == ["verbum"] * 2000


@pytest.mark.parametrize(
    ("language", "sentences"),
    [("en", ["I came; I saw: I won.", "Then I left."]), ("grc", ["ἦλθον· τί δέ;", "εἶδον."])],
)
def test_sentences_can_run_on_through_half_stops(language, sentences):
    flow = Flow()
    flow.write(content := " ".join(sentences))
    segments, _ = segment_flow(flow, SentenceRules.for_text(language, frozenset(), content), Segmentation.FULL_STOPS)
    assert [segment.content for segment in segments] == sentences
