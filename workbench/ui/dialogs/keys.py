"""Lists the keys."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.ui.actions import MENUS


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.resize(540, 620)
        tree = QTreeWidget(columnCount=2)
        tree.setHeaderHidden(True)
        tree.setColumnWidth(0, 320)
        for title, actions in MENUS.items():
            menu = QTreeWidgetItem(tree, [title.replace("&", "")])
            for action in actions:
                if action and action.keys:
                    keys = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in action.keys)
                    QTreeWidgetItem(menu, [action.title.rstrip("…"), " or ".join(keys)])
        tree.expandAll()
        QVBoxLayout(self).addWidget(tree)
