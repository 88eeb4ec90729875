import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from workbench.model.records import Document, Segment, Text
from workbench.tasks.collating import collate
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.properties import TextProperties

PAGES = {
    "1": ["In principio erat verbum, et ver-", "bum erat apud Deum. Hoc erat", "in principio apud Deum."],
    "2": ["Omnia per ipsum facta sunt."],
    "3": ["Hic liber est monasterii sancti Galli."],
    "4": ["In ipso vita erat et vita erat lux."],
}


@pytest.fixture
def codex(tmp_path):
    """As Transkribus exports it. The images are half the size that the files state, and the last is missing."""
    (folder := tmp_path / "codex" / "page").mkdir(parents=True)
    for name, contents in PAGES.items():
        lines = "".join(
            f'<TextLine><Coords points="100,{100 * n} 900,{100 * n + 80}"/>'
            f"<TextEquiv><Unicode>{content}</Unicode></TextEquiv></TextLine>"
            for n, content in enumerate(contents, 1)
        )
        page = f'<Page imageFilename="{name}.jpg" imageWidth="1000" imageHeight="2000">'
        (folder / f"{name}.xml").write_text(f"<PcGts>{page}<TextRegion>{lines}</TextRegion></Page></PcGts>")
        if name != "4":
            QImage(500, 1000, QImage.Format.Format_Mono).save(str(folder.parent / f"{name}.png"))
    return folder


@pytest.fixture
def dialog(user, aligned, codex):
    user.start(aligned).commands.import_paths([codex])
    found = user.dialog(ImportDialog)
    user.qtbot.waitUntil(found.proceed.isEnabled)
    return found


def imported(user, dialog):
    name = dialog.name.text()
    user.click(dialog.proceed)
    user.wait()
    text = user.project.queries.named(name)
    user.window.desk.open_item(text)
    user.wait()
    return text


def test_pages_are_moved_left_out_and_counted_on_from_any_one(user, dialog):
    dialog.tabs.setCurrentIndex(1)
    order, pages = dialog.page_order, dialog.page_order.pages
    pages.topLevelItem(2).setCheckState(0, Qt.CheckState.Unchecked)
    pages.setCurrentItem(pages.topLevelItem(3))
    for _ in range(2):
        user.click(order.up)
    user.qtbot.keyClicks(order.folio, "23v")
    text = imported(user, dialog)
    opening = {segment.citation: segment.content[:7] for segment in user.project.queries.segments(text.id)}
    assert [each for each in opening.items() if each[0].endswith(" 1")][1:] == [
        ("23v 1", "In ipso"),
        ("24r 1", "Omnia p"),
    ]


def test_an_impossible_folio_is_refused(user, dialog):
    user.qtbot.keyClicks(dialog.page_order.folio, "x")
    user.qtbot.waitUntil(lambda: "neither a folio" in dialog.problem.text())
    assert not dialog.proceed.isEnabled()


def test_the_lines_of_the_current_words_are_framed_on_their_image(user, dialog):
    text = imported(user, dialog)
    image, first, second = user.view.line_image, QRectF(50, 50, 400, 40), QRectF(50, 100, 400, 40)
    assert image.isVisible() and image.frames[0] == first
    user.press("End")
    assert "4.jpg is not in" in image.message

    with user.project.edit("Copy") as editor:
        editor.add_document(
            Document(other := Text("Other", "la"), [Segment("In principio erat verbum, et verbum erat")])
        )
    user.wait()
    user.window.desk.open_item(collate(user.project, [text.id, other.id]))
    user.wait()
    frames = []
    for _ in range(7):
        frames.append(user.view.line_image.frames)
        user.press("Right")
    assert frames[4:] == [[first], [first, second], [second]]


def test_the_images_can_be_given_another_place(user, dialog, tmp_path):
    text = imported(user, dialog)
    properties = TextProperties(user.window, user.view.session, text)
    properties.images.clear()
    properties.accept()
    user.wait()
    assert user.view.line_image.isHidden()


def test_return_settles_a_folio_and_does_not_import(user, dialog):
    dialog.tabs.setCurrentIndex(1)
    order = dialog.page_order
    order.folio.setFocus()
    user.qtbot.keyClicks(order.folio, "23v")
    user.qtbot.waitUntil(dialog.proceed.isEnabled)
    user.qtbot.keyClick(order.folio, Qt.Key.Key_Return)
    assert dialog.isVisible()
