import pytest

from workbench.formats.reading import ReadOptions
from workbench.project.file import Project
from workbench.tasks.importing import import_file
from workbench.tasks.searching import row_cited


@pytest.mark.parametrize(("typed", "place"), [("1", 0), ("1 §17", 16), ("1§17", 16), ("1.17", 16), ("1 4", 3)])
def test_a_segment_of_a_long_paragraph_is_found_without_the_section_sign(tmp_path, typed, place):
    (tmp_path / "vita.txt").write_text("The ships came in at dawn. " * 40)
    with Project(tmp_path / "p.hexapla", create=True) as project:
        document = import_file(project, tmp_path / "vita.txt", ReadOptions()).document
        assert row_cited(project, document.text, typed) == document.segments[place].id
