from dataclasses import replace

import pytest
from invented import scripture
from tagged import word_links

from workbench.formats.reading import ReadOptions
from workbench.model.errors import HexaplaError
from workbench.model.tags import linked_tags, own_tags
from workbench.tasks.importing import import_file
from workbench.tasks.tagging import tag


def test_a_translation_is_linked_by_exactly_the_numbers_that_it_came_with(new):
    project, (original, translation) = new("work"), scripture(30)
    with project.edit("Import") as editor:
        editor.add_document(original)
        editor.add_document(translation)
        editor.add_document(
            plain := replace(scripture(30)[1], text=replace(translation.text, name="Plain", id=1), annotations=[])
        )
    result = tag(project, translation.text.id, original.text.id, method="own")
    assert sorted(linked_tags(original, project.queries.links(result.id))) == sorted(own_tags(translation))
    with pytest.raises(HexaplaError, match="no Strong's numbers of its own"):
        tag(project, plain.text.id, original.text.id, method="own")


def test_aligned_usfm_is_linked_to_the_very_words_that_it_quotes(new, tmp_path):
    def aligned(words, strong, content):
        quote = f'x-strong="{strong}" x-occurrence="1" x-occurrences="1" x-content="{content}"'
        return rf'\zaln-s |{quote}\*\w {words}|x-occurrence="2" x-occurrences="2"\w*\zaln-e\* '

    first, second, to_them = "וְשֵׁ֣ם", "וְשֵׁם֩", "לָהֶם"
    verses = {
        "Hebrew": rf'\w {first}|strong="H8034"\w* \w {second}|strong="H8034"\w* {to_them}',
        "English": aligned("names", "c:H8034", second)
        + aligned("was", "c:H8034", f"{first[:2]}\N{WORD JOINER}{first[2:]}")
        + aligned("theirs", "l", to_them),
    }
    project = new("work")
    for name, verse in verses.items():
        (path := tmp_path / f"{name}.usfm").write_text(rf"\id RUT \c 1 \p \v 2 {verse}", "utf-8")
        import_file(project, path, ReadOptions(name=name))
    tag(project, *(project.queries.named(name).id for name in ("English", "Hebrew")), name="One", method="own")
    assert {link[:2] for link in word_links(project)} == {(second, "names"), (first, "was"), (to_them, "theirs")}
