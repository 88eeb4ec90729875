import pytest
from PySide6.QtCore import QRectF

from workbench.model.comparison import Difference
from workbench.model.records import Segment, Text
from workbench.tasks.profiles import profile_of
from workbench.ui.views.differences import Differences
from workbench.ui.views.sentences import Sentence


def cell(contents, x, right_to_left):
    return [
        Sentence(Segment(content), (), (), QRectF(x, 40 * number, 400, 0), 20, right_to_left)
        for number, content in enumerate(contents)
    ]


@pytest.mark.parametrize(
    ("language", "one", "other", "added"),
    [
        ("cu", ["бг҃ъ рече"], ["бг҃ъ", "рече всѣ̑мъ"], "всѣ̑мъ"),
        ("cu", ["ⱄⰾ\U0001e001ⰲⱁ ⰱⱑ"], ["ⱄⰾ\U0001e001ⰲⱁ ⰱⱑ ⰳⰴⰰ"], "ⰳⰴⰰ"),
        ("got", ["𐌰𐍄𐍄𐌰 𐌸𐌿"], ["𐌰𐍄𐍄𐌰 𐌲𐍉𐌳𐍃 𐌸𐌿"], "𐌲𐍉𐌳𐍃"),
        ("hbo", ["בְּרֵאשִׁית בָּרָא"], ["בְּרֵאשִׁית 12 abc בָּרָא"], "abc"),
        ("hbo", ["בְּרֵאשִׁית בָּרָא"], ["בְּרֵאשִׁית בָּרָא עוֹלָם"], "עוֹלָם"),
    ],
)
def test_an_added_word_is_boxed_where_it_stands(qapp, language, one, other, added):
    cells = [cell(one, 0, language == "hbo"), cell(other, 500, language == "hbo")]
    differences = Differences(cells, [profile_of(Text("", language))] * 2)
    (piece,) = [piece for piece in differences.pieces if added in " ".join(other)[piece.b_start : piece.b_end]]
    assert piece.kind == Difference.ADDED
    assert not differences.boxes(piece, 0)
    sentence, boxes = cells[1][-1], differences.boxes(piece, 1)
    start, y = sentence.focused.index(added), sentence.box.y() + 15
    for x in range(500, 900):
        point = sentence.box.topLeft()
        point.setX(x), point.setY(y)
        offset = sentence.block.offset_at(point - sentence.box.topLeft())
        if start < offset < start + len(added):
            assert differences.piece_at(point) == piece
    assert 10 < sum(box.width() for box in boxes) < 90
    same = differences.boxes(differences.pieces[0], 1)
    assert not any(box.adjusted(1, 0, -1, 0).intersects(kept) for box in boxes for kept in same)
