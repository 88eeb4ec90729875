"""Any order of edits, re-runs, undo, redo and reopening."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks import aligning, rows, text_edits

places = st.integers(0, 30)
sides = st.sampled_from([0, 1])


class Sitting(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.project = Project(Path(self.folder.name, "work.hexapla"), create=True)
        self.texts = Text("Source", "la"), Text("Target", "en")
        with self.project.edit("Import") as editor:
            for text, length in zip(self.texts, (9, 11), strict=True):
                segments = [Segment(f"{text.name}{n}{' verbum' * (n * 3 % 5)}.") for n in range(length)]
                editor.add_document(Document(text, segments))
        self.result = aligning.align(self.project, *(text.id for text in self.texts)).id
        rows.toggle_confirmed(self.project, self.result, [link.id for link in self.links()[1::3]])
        self.reopen()

    def teardown(self):
        self.project.close()
        self.folder.cleanup()

    def links(self):
        return self.project.queries.links(self.result)

    def segments(self):
        return [self.project.queries.segments(text.id) for text in self.texts]

    def words(self):
        return [[word for segment in side for word in segment.content.split()] for side in self.segments()]

    def state(self):
        return self.segments(), self.links()

    def confirmed(self):
        return {link.id: link for link in self.links() if link.status is Status.CONFIRMED}

    def attempt(self, edit, *arguments):
        """Whether it was possible. A refusal changes nothing."""
        before, changes = self.state(), []
        self.project.listeners[:] = [changes.append]
        try:
            edit(self.project, *arguments)
        except HexaplaError:
            assert self.state() == before
            return False
        if changes:
            self.now += 1
            self.history[self.now :] = [self.state()]
        return True

    @rule(at=places, side=sides, name=st.sampled_from(["move_down", "move_up", "shift_first_up", "pop_last_down"]))
    def move(self, at, side, name):
        self.edit_row(at, getattr(rows, name), side)

    @rule(at=places, name=st.sampled_from(["merge_with_above", "split_row", "unlink", "toggle_bookmark"]))
    def regroup(self, at, name):
        self.edit_row(at, getattr(rows, name))

    @rule(at=places)
    def confirm(self, at):
        self.edit_row(at, lambda project, result, link: rows.toggle_confirmed(project, result, [link]))

    def edit_row(self, at, edit, *arguments):
        links, segments, confirmed = self.links(), self.segments(), self.confirmed()
        at %= len(links)
        self.attempt(edit, self.result, links[at].id, *arguments)
        assert self.segments() == segments
        asked = {link.id for link in links[max(at - 1, 0) : at + 2]}
        assert all(self.confirmed().get(key) == link for key, link in confirmed.items() if key not in asked)

    @rule(at=places, side=sides, kind=st.sampled_from(["rewrite", "split", "insert", "delete", "join"]))
    def edit_text(self, at, side, kind):
        column, expected, confirmed = self.segments()[side], self.words(), self.confirmed()
        at %= len(column)
        old = column[at].content
        edit, typed, becomes = {
            "rewrite": (text_edits.edit_segment, ["Μῆνιν 𐌰."], "Μῆνιν 𐌰."),
            "split": (text_edits.edit_segment, [f"{old}\n\nAlterum."], f"{old} Alterum."),
            "insert": (text_edits.insert_segment, ["Novum."], f"{old} Novum."),
            "delete": (text_edits.delete_segment, [], ""),
            "join": (text_edits.join_with_previous, [], old),
        }[kind]
        if len(column) > 2 and self.attempt(edit, column[at].id, *typed):
            expected[side] = " ".join(becomes if one is column[at] else one.content for one in column).split()
        assert self.words() == expected
        asked = {segment.id for segment in column[max(at - (kind == "join"), 0) : at + 1]}
        assert all(self.confirmed().get(key) == one for key, one in confirmed.items() if asked.isdisjoint(one.segments))
        if kind in ("rewrite", "split", "insert"):
            assert confirmed.keys() <= {link.id for link in self.links() if link.decided}

    @rule(at=st.none() | places)
    def run_again(self, at):
        links, segments = self.links(), self.segments()
        around = None if at is None else links[at % len(links)].id
        self.attempt(lambda project: aligning.realign(project, self.result, around=around))
        assert self.segments() == segments
        assert [link for link in self.links() if link.decided] == [link for link in links if link.decided]

    @rule()
    def undo(self):
        self.project.undo()
        self.now = max(self.now - 1, 0)

    @rule()
    def redo(self):
        self.project.redo()
        self.now = min(self.now + 1, len(self.history) - 1)

    @rule()
    def reopen(self):
        self.history, self.now = [self.state()], 0
        self.project.close()
        self.project = Project(self.project.path)

    @invariant()
    def the_project_is_as_it_was_left(self):
        assert self.state() == self.history[self.now]
        self.project.check()

    @invariant()
    def each_sentence_is_in_one_row(self):
        for side, column in enumerate(self.segments()):
            linked = [span.segment for link in self.links() for span in link.sides[side]]
            assert sorted(linked) == sorted(segment.id for segment in column)


TestSitting = Sitting.TestCase
TestSitting.settings = settings(max_examples=12, stateful_step_count=25)
