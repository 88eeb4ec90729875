import json
import os
import shutil
import subprocess

import pytest
from lxml import html

from workbench.formats.writing import write
from workbench.model.records import (
    Annotation,
    Document,
    Level,
    Link,
    LinkedTexts,
    Result,
    ResultKind,
    Segment,
    Span,
    Status,
    Text,
)

MARKUP = '<b>x</b> <script>document.title = "run"</script> &amp;'
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
)
VISITOR = """<!DOCTYPE html><meta charset="utf-8"><pre></pre><script>
function visit(page) {
  const point = (at) => {
    at.dispatchEvent(new PointerEvent("pointerover", {bubbles: true}));
    return [...page.querySelectorAll(".lit")].map((word) => word.textContent);
  };
  document.querySelector("pre").textContent = JSON.stringify({
    lit: [point(page.querySelector("[data-links]")), point(page.body)],
    title: page.title,
    layout: getComputedStyle(page.querySelector(".row")).display,
    cell: page.querySelector("p[lang=en]").textContent,
  });
}
</script><iframe width="1000" src="words.html" onload="visit(this.contentDocument)"></iframe>"""


@pytest.fixture
def word_links():
    ours, theirs = Segment("ἐν ἀρχῇ", MARKUP), Segment(f"In the beginning {MARKUP}")
    documents = [Document(Text(MARKUP, "grc", rights=MARKUP), [ours]), Document(Text("English", "en"), [theirs])]
    links = [
        Link(((Span(ours.id),), (Span(theirs.id),))),
        Link(((Span(ours.id, 3, 7),), (Span(theirs.id, 3, 6), Span(theirs.id, 7, 16))), Level.WORD),
        Link(((Span(ours.id, 0, 2),), (Span(theirs.id, 0, 2),)), Level.WORD, status=Status.REJECTED),
    ]
    return LinkedTexts(Result(MARKUP, ResultKind.WORDS, (1, 2)), documents, links)


def test_linked_words_light_up_in_a_browser(tmp_path, word_links):
    if not (browser := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    write(word_links, tmp_path / "words.html")
    (tmp_path / "visitor.html").write_text(VISITOR, encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [browser, *FLAGS.split(), *as_root, f"--user-data-dir={tmp_path / 'profile'}"]
    shown = subprocess.run(
        [*command, (tmp_path / "visitor.html").as_uri()], capture_output=True, timeout=180, check=True
    )
    assert json.loads(html.fromstring(shown.stdout.decode()).findtext(".//pre")) == {
        "lit": [["ἀρχῇ", "the", "beginning"], []],
        "title": MARKUP,
        "layout": "grid",
        "cell": f"In the beginning {MARKUP}",
    }


def test_the_page_refers_to_nothing_outside_and_keeps_text_as_text(tmp_path, word_links):
    write(LinkedTexts(word_links.result, word_links.documents, word_links.links[1:]), tmp_path / "words.html")
    page = html.parse(tmp_path / "words.html").getroot()
    assert [link for _, _, link, _ in page.iterlinks() if not link.startswith("data:")] == []
    assert (len(page.findall(".//script")), page.findall(".//b")) == (1, [])
    assert page.find(".//p[@lang='grc']").text_content() == "ἐν ἀρχῇ"


def test_a_text_keeps_its_verse_lines_and_direction(tmp_path):
    verse = Segment("אחד שנים", "1")
    lines = [Annotation(verse.id, at, at, "line") for at in (0, 4)]
    write(Document(Text("Poem", "he", direction="rtl"), [verse], lines), tmp_path / "poem.html")
    page = (tmp_path / "poem.html").read_text(encoding="utf-8")
    assert '<p lang="he" dir="rtl">אחד <br>שנים</p>' in page
    assert "font-family:NotoSerifHebrew;" in page
