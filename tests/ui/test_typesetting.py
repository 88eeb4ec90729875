import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from workbench.ui.look import serif
from workbench.ui.views.typesetting import Setting, TextBlock, from_utf16, grapheme_range, to_utf16

pytestmark = pytest.mark.usefixtures("qapp")


@given(st.text("a 𐌰\u0301ב\U0001e000"), st.integers(0, 20))
def test_offsets_survive_the_way_to_qt_and_back(content, offset):
    assert from_utf16(content, to_utf16(content, offset)) == min(offset, len(content))


def test_a_range_takes_in_whole_letters():
    assert grapheme_range("𐌰𐌱 бг҃ъ", 5, 6) == (6, 8)
    assert grapheme_range("𐌰𐌱 бг҃ъ", 1, 2) == (2, 4)


def test_verse_breaks_leave_offsets_alone():
    block = TextBlock("𐌰𐌱 arma virumque cano", 600, Setting(serif(16), 25, breaks={3: 0, 17: 0}))
    assert block.height == 75
    assert block.baseline_of(17) - block.baseline_of(3) == 25
    assert block.offset_at(QPointF(0, 60)) == 17


def test_right_to_left_text_begins_at_the_right():
    block = TextBlock("בְּרֵאשִׁית בָּרָא", 600, Setting(serif(16), 25, right_to_left=True))
    assert block.offset_at(QPointF(599, 5)) == 0
    assert block.offset_at(QPointF(300, 5)) == len(block.content)
