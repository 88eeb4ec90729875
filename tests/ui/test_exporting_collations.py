from PySide6.QtWidgets import QFileDialog

from workbench.model.records import Document, Segment, Text
from workbench.project.file import Project
from workbench.tasks.collating import collate
from workbench.ui.dialogs.exporting import ExportDialog


def test_the_dialog_chooses_the_base(user, tmp_path, monkeypatch):
    texts = [Text("A", "la"), Text("B", "la")]
    with Project(tmp_path / "work.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            for text, content in zip(texts, ["erat verbum", "erat sermo"], strict=True):
                editor.add_document(Document(text, [Segment(content)]))
        result = collate(project, [text.id for text in texts])
    user.start(tmp_path / "work.hexapla")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    dialog = ExportDialog(user.window, user.window.desk.session, result)
    assert dialog.confirmed_only.isHidden()
    dialog.base.setCurrentText("B")
    dialog.accept()
    user.qtbot.waitUntil((tmp_path / "out.tei.xml").exists)
    assert '<lem wit="#B">sermo</lem><rdg wit="#A">verbum</rdg>' in (tmp_path / "out.tei.xml").read_text("utf-8")
