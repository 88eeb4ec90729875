from dataclasses import replace

import pytest
from invented import scripture

from workbench.model.errors import HexaplaError
from workbench.model.records import Level
from workbench.tasks.tagging import tag, tag_again
from workbench.tasks.verse_pairs import as_pairs, set_pairs, verses_cited


class Tagging:
    """The translation's verses 1:3 and 1:4 have changed places, but not numbers."""

    def __init__(self, project):
        original, translation = scripture(100)
        verses = translation.segments
        verses[2:4] = replace(verses[3], citation="John.1.3"), replace(verses[2], citation="John.1.4")
        with project.edit("Import") as editor:
            editor.add_document(original)
            editor.add_document(replace(translation, annotations=[]))
        self.project, self.texts = project, (original.text, translation.text)
        self.verse = {each.id: each.citation.removeprefix("John.") for each in (*original.segments, *verses)}
        self.result = tag(project, translation.text.id, original.text.id).id

    def pair(self, *typed, singly=True):
        sides = [verses_cited(self.project.queries, *each) for each in zip(self.texts, typed, strict=True)]
        set_pairs(self.project, self.result, as_pairs(*sides, singly=singly))

    def joined(self, level=Level.SEGMENT):
        return [
            "|".join("+".join(dict.fromkeys(self.verse[span.segment] for span in side)) for side in link.sides)
            for link in self.project.queries.links(self.result)
            if link.level is level
        ]


@pytest.fixture
def tagging(new):
    return Tagging(new("work"))


def test_a_pairing_drops_the_stray_proposals_and_outlasts_tagging_again(tagging):
    tagging.pair("John 1:3", "Jn 1,4")
    assert tagging.joined()[1:6] == ["1.2|1.2", "1.3|1.4", "|1.3", "1.4|", "1.5|1.5"]
    assert not {"1.3|1.3", "1.4|1.4"} & set(tagging.joined(Level.WORD))
    tagging.pair("John 1:4", "John 1:3")
    tag_again(tagging.project, tagging.result)
    assert tagging.joined()[1:5] == ["1.2|1.2", "1.3|1.4", "1.4|1.3", "1.5|1.5"]
    assert {"1.3|1.4", "1.4|1.3"} <= set(tagging.joined(Level.WORD))


def test_verses_are_joined_or_left_alone_in_one_undo_step(tagging):
    before = tagging.project.queries.links(tagging.result)
    tagging.pair("John 1:1-2", "John 1:1; John 1:2", singly=False)
    assert tagging.joined()[:2] == ["1.1+1.2|1.1+1.2", "1.3|1.3"]
    assert "1.1|1.1" in tagging.joined(Level.WORD)
    tagging.project.undo()
    assert tagging.project.queries.links(tagging.result) == before
    tagging.pair("", "John 1:1")
    tag_again(tagging.project, tagging.result)
    assert set(tagging.joined()[:2]) == {"1.1|", "|1.1"}


@pytest.mark.parametrize(("typed", "cause"), [("John 1:25-26", "has no John 1:26"), ("1:3", "not a reference")])
def test_a_bad_reference_is_named(tagging, typed, cause):
    with pytest.raises(HexaplaError, match=cause):
        tagging.pair(typed, "")
