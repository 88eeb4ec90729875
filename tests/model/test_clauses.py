import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.model.clauses import MOST_WORDS, split_clauses


@pytest.mark.parametrize(
    "clauses",
    [
        ["и рече имъ ·", "идѣте въ градъ ⁘", "и обрѧщете чл҃вка"],
        ["аминь. гл҃ѭ вамъ ꙗко,", "единъ отъ васъ. прѣдастъ мѧ."],
        ["и въ третии ·г҃· день въста отъ гроба."],
        ["it cost them 3.50 for each of them"],
        ["да"],
        [],
    ],
)
def test_breath_marks_end_clauses_of_three_words(clauses):
    assert split_clauses("\n".join(clauses)) == clauses


def test_a_mark_needs_no_space_after_it():
    assert split_clauses("и рече имъ.идѣте въ градъ") == ["и рече имъ.", "идѣте въ градъ"]


def test_unpunctuated_text_is_cut_between_words():
    lengths = [len(clause.split()) for clause in split_clauses("слово " * 1000)]
    assert sum(lengths) == 1000
    assert 3 <= min(lengths) <= max(lengths) <= MOST_WORDS


def test_writing_without_spaces_is_cut_between_graphemes():
    clauses = split_clauses("бг҃ъ" * 500)
    assert max(map(len, clauses)) <= 240
    assert not any(regex.match(r"\p{M}", clause) for clause in clauses)


@settings(derandomize=True, max_examples=100)
@given(st.text("аб҃ 1.·,”\n", max_size=400))
def test_no_character_is_lost(text):
    assert "".join("".join(split_clauses(text)).split()) == "".join(text.split())
