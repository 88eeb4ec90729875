import csv

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.exporting import ExportDialog
from workbench.ui.dialogs.importing import ImportDialog

LATIN = [
    "Marcus Romam venit.",
    "Ibi Cornelia cum tribus filiis in magna villa prope flumen habitabat.",
    "Titus tacet.",
    "Postea Claudius ad Galliam cum exercitu profectus est.",
]
ENGLISH = [
    "Marcus came to Rome.",
    "There Cornelia lived with three sons in a great house near the river.",
    "Titus is silent.",
    "Afterwards Claudius set out for Gallia with an army.",
]


def test_import_align_correct_undo_reopen_export(user, tmp_path, monkeypatch):
    def choose(name):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / name), ""))

    files = [tmp_path / "latin.txt", tmp_path / "english.txt"]
    for file, sentences in zip(files, (LATIN, ENGLISH), strict=True):
        file.write_text(" ".join(sentences), encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(file) for file in files], ""))
    user.start()
    choose("work")
    user.press("Ctrl+N")

    user.press("Ctrl+I")
    for name in ("Latin", "English"):
        dialog = user.dialog(ImportDialog)
        user.wait()
        assert dialog.table.model().rowCount() == 4
        dialog.name.setText(name)
        user.qtbot.keyClick(dialog.name, Qt.Key.Key_Return)
    user.wait()

    user.press("Ctrl+L")
    user.click(user.dialog(AlignDialog).proceed)
    assert "1.9 GB" in user.dialog().text()
    user.answer("Go On Without")
    user.wait()
    assert [user.row(n) for n in range(4)] == [[[a], [b]] for a, b in zip(LATIN, ENGLISH, strict=True)]

    user.press("S", "Down", "Down", "Ctrl+Backspace")
    assert user.row() == [LATIN[1:3], ENGLISH[1:3]]
    assert user.window.named_actions["undo"].text() == "Undo: Merge rows"
    user.press("Ctrl+Z")
    assert user.row(2) == [[LATIN[2]], [ENGLISH[2]]]
    user.press("End", "Right", "E")
    user.type(" Indeed")
    user.press("F2")
    user.press("T")
    user.type("Check this")
    user.window.close()

    user.start(tmp_path / "work.hexapla")
    assert (user.view.page.index, user.view.page.side) == (3, 1)
    assert user.row() == [[LATIN[3]], [ENGLISH[3] + " Indeed"]]
    assert user.window.desk.inspector.note.toPlainText() == "Check this"

    choose("rows")
    user.press("Ctrl+E")
    user.click(user.dialog(ExportDialog).proceed)
    user.wait()
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert [row["source_text"] for row in rows] == LATIN
    assert [row["status"] for row in rows[:3]] == ["confirmed", "proposed", "proposed"]
    assert rows[3]["target_text"].endswith("Indeed")
