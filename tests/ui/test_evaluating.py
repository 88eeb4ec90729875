from dataclasses import replace

from invented import scripture
from PySide6.QtGui import QGuiApplication

from workbench.project.file import Project
from workbench.tasks.tagging import tag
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
