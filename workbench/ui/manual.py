"""Shows the README and the pages of the manual, offline."""

import re
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt
from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QResizeEvent, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from workbench.ui.look import Look, serif
from workbench.ui.widgets import push_button

_MEASURE = 780  # pixels
_STYLE = """
h1, h2, h3 {{ color: {c.rubric}; font-weight: normal; margin-top: 22px; margin-bottom: 4px; }}
p, li {{ line-height: 115%; }}
a {{ color: {c.rubric}; }}
code, pre {{ font-family: 'DejaVu Sans Mono', Menlo, Consolas, monospace; font-size: 13px; }}
pre {{ background-color: {c.panel}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border-bottom: 1px solid {c.rule}; padding: 5px 14px 5px 0; text-align: left; }}
th {{ color: {c.faint}; font-weight: normal; font-style: italic; }}
"""


def pages() -> list[Path]:
    """The README, which lies beside the folder in a wheel too, then the pages in the order of its table."""
    folder = Path(str(files("workbench.docs")))
    readme = folder.parent / "README.md"
    listed = re.findall(r"^\| \[.*?\]\(docs/([\w-]+\.md)\)", readme.read_text(encoding="utf-8"), re.MULTILINE)
    return list(dict.fromkeys([readme, *(folder / name for name in listed), *sorted(folder.glob("*.md"))]))


def as_html(page: Path) -> str:
    """Its headings have the anchors that GitHub gives them."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(page.read_text(encoding="utf-8"))
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", tokens[index + 1].content.lower()).replace(" ", "-"))
        elif token.type == "fence":
            token.content = token.content.rstrip()
        elif token.type == "paragraph_open" and tokens[index + 1].content.startswith("!["):
            token.attrSet("style", "line-height: 100%")  # the leading would grow with the picture
    # A cell of nothing but code would stand above its neighbours' baseline.
    return str(parser.renderer.render(tokens, parser.options, {})).replace("</code></td>", "</code>&#8202;</td>")


class Browser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setObjectName("page")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(serif(15))
        self.document().setDocumentMargin(20)

    def doSetSource(self, name: QUrl | str, type: object = None) -> None:
        # Qt's own Markdown has no anchors and takes no style sheet.
        super().doSetSource(self.source().resolved(QUrl(name)), QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        path = Path(self.source().resolved(QUrl(name)).toLocalFile())
        if not path.is_file():
            return None
        if type != QTextDocument.ResourceType.ImageResource.value:
            return as_html(path)
        image, density = QImage(path), self.devicePixelRatio()
        width = min(image.width(), _MEASURE - 2 * self.document().documentMargin())
        image = image.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return image

    def resizeEvent(self, event: QResizeEvent) -> None:
        margin = max(self.width() - self.verticalScrollBar().sizeHint().width() - _MEASURE, 0) // 2
        self.setViewportMargins(margin, 0, margin, 0)
        super().resizeEvent(event)


class Manual(QWidget):
    def __init__(self, parent: QWidget, look: Look) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hexapla Manual")
        self.resize(1060, 680)
        self._look, self._pages = look, pages()
        self.browser, self.contents = Browser(), QListWidget()
        self.contents.setObjectName("contents")
        self.contents.setFont(serif(14))
        self.contents.setFixedWidth(220)
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([page.read_text(encoding="utf-8").split("\n")[0].lstrip("# ") for page in self._pages])
        self.query = QLineEdit(placeholderText="Find in this page")
        self.back = push_button("Back", self.browser.backward)
        self.back.setEnabled(False)
        tools, side, layout = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        self.query.setFixedWidth(150)
        self.back.setFixedWidth(60)
        tools.addWidget(self.back)
        tools.addWidget(self.query)
        side.setContentsMargins(8, 10, 2, 8)
        side.addLayout(tools)
        side.addWidget(self.contents)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(side)
        layout.addWidget(self.browser, 1)
        self.contents.currentRowChanged.connect(lambda row: self.turn_to(self._pages[row].name))
        self.browser.sourceChanged.connect(self._mark_page)
        self.browser.backwardAvailable.connect(self.back.setEnabled)
        self.query.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self, self.query.setFocus)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        look.changed.connect(self._dress)
        self._dress()
        self.browser.setFocus()

    def turn_to(self, name: str) -> None:
        self.browser.setSource(QUrl.fromLocalFile(next(page for page in self._pages if page.name == name)))

    def _mark_page(self, source: QUrl) -> None:
        with QSignalBlocker(self.contents):
            shown = source.fileName()
            self.contents.setCurrentRow(next((row for row, page in enumerate(self._pages) if page.name == shown), -1))

    def _find(self) -> None:
        if not self.browser.find(self.query.text()):
            self.browser.moveCursor(QTextCursor.MoveOperation.Start)
            self.browser.find(self.query.text())

    def _dress(self) -> None:
        self.browser.document().setDefaultStyleSheet(_STYLE.format(c=self._look.colours))
        if not self.browser.source().isEmpty():
            self.browser.reload()
