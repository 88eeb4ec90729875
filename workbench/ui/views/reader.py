"""One text by itself."""

from workbench.ui.views.base import Details
from workbench.ui.views.editing import EditableView
from workbench.ui.views.overview import Lane
from workbench.ui.views.parts import part_lanes
from workbench.ui.views.sentences import ROLE_NAMES

_HINTS = {
    "edit_sentence": "Edit the text",
    "replace_words": "Replace",
    "choose_role": "Set the role",
    "copy": "Copy with citation",
}


class ReaderView(EditableView):
    def details(self) -> Details | None:
        if not (row := self.store.row(self.page.index)):
            return None
        (segment,) = row.segments
        facts = [("Citation", segment.citation), ("Role", ROLE_NAMES[segment.role])]
        footnotes = [note.content for note in row.notes.get(segment.id, ())]
        return Details(segment.id, f"Segment {self.page.index + 1:,}", facts, footnotes, hints=_HINTS)

    def _part_lanes(self) -> list[Lane]:
        parts = self.store.outline.parts
        return part_lanes(parts, self.session.look.colours) if any(parts) else []

    def summary(self) -> str:
        return f"Segment {self.page.index + 1:,} of {len(self.store.outline):,}" if self.store.outline else ""
