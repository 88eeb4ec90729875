from dataclasses import replace

from invented import scripture
from PySide6.QtGui import QGuiApplication

from workbench.model.records import Document, Segment, Text
from workbench.project.file import Project
from workbench.tasks.aligning import align
from workbench.tasks.tagging import tag
from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.evaluating import EvaluateDialog


def test_a_tagging_is_scored_against_a_tagged_text(user, tmp_path):
    (original, draft), gold = scripture(200), scripture(200)[1]
    with Project(tmp_path / "work.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            editor.add_document(original)
            editor.add_document(replace(draft, annotations=[]))
            editor.add_document(replace(gold, text=replace(gold.text, name="Checked")))
        result = tag(project, draft.text.id, original.text.id)
    user.start(tmp_path / "work.hexapla").desk.open_item(result)
    user.wait()
    user.press("Ctrl+Shift+E")
    dialog = user.dialog(EvaluateDialog)
    dialog.gold.setCurrentText("The tags of Checked")
    user.wait()
    user.click(dialog.proceed)
    scores = {
        name: float(value)
        for name, value, _ in (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    }
    assert list(scores) == ["Precision", "Recall", "F1"]
    assert scores["F1"] > 0.7


def test_the_published_pipeline_is_run_and_scored_against_another_alignment(user, tmp_path, tiny_model):
    texts = [Document(Text(tag, tag), [Segment(word) for word in ("arma", "virum", "cano")]) for tag in ("la", "en")]
    with Project(tmp_path / "work.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            for text in texts:
                editor.add_document(text)
        align(project, *(one.text.id for one in texts), name="Gold", method="rows")
    window = user.start(tmp_path / "work.hexapla")
    user.press("Ctrl+L")
    dialog = user.dialog(AlignDialog)
    assert not dialog.method.isVisible()
    dialog.advanced.setChecked(True)
    dialog.method.setCurrentIndex(dialog.method.findData("runs"))
    dialog.model.setText(str(tiny_model.folder))
    user.click(dialog.proceed)
    user.wait()
    assert window.desk.item.method == "runs"
    user.press("Ctrl+Shift+E")
    dialog = user.dialog(EvaluateDialog)
    dialog.gold.setCurrentText("The confirmed links of Gold")
    user.wait()
    assert [dialog.scores.topLevelItem(5).text(column) for column in (0, 1)] == ["Lax F1", "1.000"]
