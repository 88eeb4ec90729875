import pytest
from PySide6.QtCore import QRectF

from workbench.model.records import Annotation, Segment
from workbench.ui.views.sentences import Sentence

pytestmark = pytest.mark.usefixtures("qapp")


def set_with(content, *points):
    segment = Segment(content)
    annotations = [Annotation(segment.id, at, at, kind, attributes) for at, kind, attributes in points]
    return Sentence(segment, annotations, (), QRectF(0, 0, 900, 0), 16, False)


def test_verse_is_broken_at_its_lines_and_a_half_line_is_indented():
    prose = set_with("Musa, mihi causas memora")
    verse = set_with("Musa, mihi causas memora", (11, "line", {"n": "9"}))
    assert verse.box.height() == 2 * prose.box.height()
    assert verse.indent > prose.indent == 0


def test_a_speaker_gets_room_before_the_speech():
    assert (
        set_with("Yes.", (0, "speaker", {"name": "Socrates"})).indent
        > set_with("Yes.", (0, "speaker", {"name": "Cr."})).indent
        > 0
    )
