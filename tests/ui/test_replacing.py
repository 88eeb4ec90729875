from PySide6.QtCore import Qt

from workbench.ui.dialogs.replacing import ReplaceDialog


def listed(user, wanted):
    user.press("Ctrl+H")
    dialog = user.dialog(ReplaceDialog)
    dialog.wanted.setText(wanted)
    user.qtbot.waitUntil(lambda: dialog.count.text() != "Searching…")
    return dialog


def test_the_ticked_occurrences_in_the_cursors_column_are_replaced_in_one_step(user, aligned):
    user.start(aligned)
    user.press("Right")
    dialog = listed(user, "Word")
    dialog.replacement.setText("Sentence")
    dialog.table.setCurrentIndex(dialog.model.index(1, 0))
    user.qtbot.keyClick(dialog.table, Qt.Key_Space)
    assert dialog.count.text() == "299 of 300 ticked"
    user.click(dialog.proceed)
    user.wait()
    assert [user.row(index)[1] for index in range(3)] == [["Sentence 0."], ["Word 1."], ["Sentence 2."]]
    user.press("Ctrl+Z")
    assert [user.row(index)[1] for index in (0, 299)] == [["Word 0."], ["Word 299."]]


def test_nothing_can_be_replaced_by_the_list_of_an_earlier_search(user, aligned):
    user.start(aligned)
    dialog = listed(user, "λόγος")
    assert dialog.proceed.isEnabled()
    dialog.wanted.setText("Word")
    assert not dialog.proceed.isEnabled()
    user.qtbot.waitUntil(lambda: dialog.count.text() == "Not found")
