from dataclasses import replace

import pytest
from tagged import build_tagged, span_of, word_links

from workbench.model.errors import HexaplaError
from workbench.model.records import SOURCE, TARGET, Level, Role, Span
from workbench.project.file import Project
from workbench.tasks import text_edits, word_fixes
from workbench.tasks import word_links as edits
from workbench.tasks.concordance import open_concordance
from workbench.tasks.word_fixes import Remedy


class Work:
    def __init__(self, project):
        self.project, self.result = project, project.queries.named("One").id
        self.greek, self.english = map(project.queries.segments, project.queries.result(self.result).texts)
        self.before = word_links(project)

    def token(self, form, verse=0):
        return span_of(self.greek[verse], form)

    def words(self, form, verse=0):
        return span_of(self.english[verse], form)

    def do(self, edit, *arguments):
        edit(self.project, self.result, *arguments)

    def changes(self):
        """What has come, and what has gone."""
        now = word_links(self.project)
        return now - self.before, {link[:2] for link in self.before - now}

    def rows(self):
        links = self.project.queries.links(self.result)
        return [tuple(map(len, link.sides)) for link in links if link.level == Level.SEGMENT]


@pytest.fixture
def work(tmp_path):
    with Project(build_tagged(tmp_path / "tagged.hexapla")) as project:
        yield Work(project)


def test_linking_replaces_proposals_and_remembers_them_as_rejected(work):
    work.do(edits.link_words, [work.token("ἦν")], [work.words("the"), work.words("Word")])
    assert work.changes()[0] == {
        ("ἦν", "the … Word", "confirmed"),
        ("ἦν", "was", "rejected"),
        ("ἀρχῇ", "beginning", "proposed"),
        ("ἀρχῇ", "the", "rejected"),
        ("λόγος", "Word", "rejected"),
    }
    work.project.undo()
    assert work.changes() == (set(), set())


def test_a_decided_link_keeps_its_word_and_relinking_lifts_a_rejection(work):
    work.do(edits.unlink_words, [work.token("λόγος")], [])
    work.do(edits.link_words, [work.token("λόγος")], [work.words("the Word")])
    work.do(edits.link_words, [work.token("ὁ")], [work.words("Word")])
    assert work.changes()[0] == {("λόγος", "the Word", "confirmed"), ("ὁ", "Word", "confirmed")}


def test_marks_take_the_place_of_links_and_give_way_to_them(work):
    work.do(edits.mark_alone, 1, [work.words("was")])
    work.do(edits.mark_alone, 0, [work.token("ὁ")])
    assert work.changes()[0] == {("", "was", "supplied"), ("ὁ", "", "untranslated"), ("ἦν", "was", "rejected")}
    work.do(edits.link_words, [work.token("ὁ")], [work.words("was")])
    assert work.changes()[0] == {("ὁ", "was", "confirmed"), ("ἦν", "was", "rejected")}


def test_split_and_merged_tokens_carry_the_links_of_every_translation(work):
    token, notices = work.token("λόγος"), []
    work.project.listeners.append(notices.append)
    with pytest.raises(HexaplaError, match="between two"):
        work.do(edits.split_token, SOURCE, token, token.start)
    work.do(edits.split_token, SOURCE, token, token.start + 3)
    assert work.changes()[0] == {("λόγ", "Word", "needs review"), ("ος", "Word", "needs review")}
    assert ("ος", "Logos", "needs review") in word_links(work.project, "Two")
    work.do(edits.merge_tokens, SOURCE, work.token("λόγ"))
    assert work.changes()[0] == {("λόγος", "Word", "needs review")}
    (tagged,) = (a for a in work.project.queries.annotations([token.segment]) if a.start >= token.start)
    assert (tagged.end, tagged.attributes["strong"]) == (token.end, "G3056")
    word = work.words("beginning")
    work.do(edits.split_token, TARGET, word, word.start + 5)
    work.project.undo()
    assert [(notice.annotated, notice.links) for notice in notices[-2:]] == [({word.segment}, set())] * 2


def test_a_text_edit_flags_only_the_words_that_it_touches(work):
    text_edits.edit_segment(work.project, work.english[0].id, "So: the beginning\n\nwas the Words.")
    come, gone = work.changes()
    assert ("λόγος", "Words", "needs review") in come
    assert gone == {("λόγος", "Word"), ("Ἐν", "In")}
    assert work.rows() == [(1, 2), (1, 1)]


def test_joined_inserted_and_deleted_verses_keep_the_rows_true(work):
    text_edits.join_with_previous(work.project, work.english[1].id)
    assert (work.rows(), work.changes()) == ([(2, 1)], (set(), set()))
    work.project.undo()
    added = text_edits.insert_segment(work.project, work.english[1].id, "Amen.")
    assert work.rows() == [(1, 1), (1, 2)]
    text_edits.set_role(work.project, [added], Role.HEADING)
    text_edits.set_role(work.project, [added], Role.MAIN)
    text_edits.delete_segment(work.project, work.english[0].id)
    assert work.rows() == [(1, 0), (1, 1), (0, 1)]
    assert {link[0] for link in word_links(work.project)} == {"καὶ", "ὁ", "σὰρξ", "ἐγένετο"}


def test_confirming_a_verse_leaves_rejected_links_alone(work):
    work.do(edits.unlink_words, [work.token("ἦν")], [])
    work.do(edits.toggle_confirmed, [Span(work.greek[0].id)], [Span(work.english[0].id)])
    assert sorted(status for *_, status in work.changes()[0]) == ["confirmed"] * 3 + ["rejected"]


def test_notes_outlive_the_links_that_a_correction_replaces(work):
    def noted(status):
        links = work.project.queries.links(work.result)
        return [link for link in links if link.status == status and link.level == Level.WORD]

    work.do(edits.unlink_words, [work.token("ἦν")], [])
    work.do(edits.mark_alone, 0, [work.token("ὁ")])
    with work.project.edit("Note") as editor:
        editor.update_links([replace(link, note=link.status.value) for link in noted("rejected") + noted("confirmed")])
    work.do(edits.link_words, [work.token("ἦν")], [work.words("was")])
    work.do(edits.mark_alone, 0, [work.token("ὁ")])
    assert {link.note for link in noted("confirmed")} == {"rejected", "confirmed"}
    work.do(edits.merge_tokens, SOURCE, work.token("ἦν"))
    assert [set(link.note.split()) for link in noted("needs review")] == [{"rejected", "confirmed"}]


def test_two_supplied_words_merge_into_one_mark(work):
    work.do(edits.mark_alone, 1, [work.words("was the")])
    work.do(edits.merge_tokens, TARGET, work.words("was"))
    assert [link.label for link in work.project.queries.links(work.result) if link.label] == ["supplied"]
    assert ("", "was the", "supplied") in work.changes()[0]


def plan_for(work, key, remedy, word):
    concordance = open_concordance(work.project, work.result)
    return word_fixes.plan(concordance, concordance.of_key(key), remedy, word=word).fixes


@pytest.mark.parametrize("meanwhile", ["confirmed", "rejected", "linked", "edited"])
def test_a_plan_does_not_overwrite_what_was_done_meanwhile(work, meanwhile):
    dropping = meanwhile in ("confirmed", "rejected")
    fixes = plan_for(work, *(("G746", Remedy.DROP, "the") if dropping else ("G3056", Remedy.ADD, "word")))
    if dropping:
        work.do(edits.toggle_confirmed if meanwhile == "confirmed" else edits.unlink_words, [work.token("ἀρχῇ")], [])
    elif meanwhile == "linked":
        work.do(edits.link_words, [work.token("λόγος", 1)], [work.words("Word", 1)])
    else:
        text_edits.edit_segment(work.project, work.english[1].id, "So it was.")
    with pytest.raises(HexaplaError, match="changed meanwhile"):
        work.do(word_fixes.carry_out, fixes)


def test_adding_a_word_to_many_takes_it_from_none_of_them(work):
    work.do(edits.link_words, [work.token("λόγος")], [work.words("Word")])
    concordance = open_concordance(work.project, work.result)
    chosen = concordance.within(work.greek[0].id)
    work.do(word_fixes.carry_out, word_fixes.plan(concordance, chosen, Remedy.ADD, word="word").fixes)
    assert work.changes()[0] == {("λόγος", "Word", "confirmed")}


def test_a_word_dropped_from_a_proposal_still_counts_against_the_engine(work):
    work.do(word_fixes.carry_out, plan_for(work, "G746", Remedy.DROP, "the"))
    assert work.changes()[0] == {("ἀρχῇ", "beginning", "confirmed"), ("ἀρχῇ", "the", "rejected")}
    assert [link.confidence for link in work.project.queries.links(work.result) if link.status == "rejected"] == [0.9]
