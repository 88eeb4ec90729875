from pathlib import Path

from lxml import html
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument

from workbench.ui.manual import Manual, as_html, pages


def follow(user, browser, words):
    browser.setTextCursor(cursor := browser.document().find(words))
    cursor.setPosition(cursor.selectionStart() + 2)
    point = browser.cursorRect(cursor).center()
    user.qtbot.mouseClick(browser.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_the_manual_opens_with_its_pictures_and_its_links_lead_on_and_back(user):
    user.start()
    user.press("Shift+F1")
    manual = user.dialog(Manual)
    browser = manual.browser
    assert browser.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("docs/images/parallel.png"))
    follow(user, browser, "Command line")
    assert manual.contents.currentItem().text() == "The command line"
    follow(user, browser, "Merges a colleague's project")
    assert browser.toPlainText().startswith("Exchanging work")
    assert browser.verticalScrollBar().value() > 0
    user.click(manual.back)
    assert browser.toPlainText().startswith("The command line")


def test_every_link_and_picture_of_the_manual_leads_somewhere():
    documents = {page.resolve(): html.fromstring(as_html(page)) for page in pages()}
    assert len(documents) == 1 + len(list((Path(__file__).parents[2] / "docs").glob("*.md")))
    for page, document in documents.items():
        for address in document.xpath("//@href | //@src"):
            if "://" not in address:
                name, _, anchor = address.partition("#")
                target = (page.parent / name).resolve() if name else page
                assert target.is_file(), (page.name, address)
                assert not anchor or anchor in documents[target].xpath("//@id"), (page.name, address)
