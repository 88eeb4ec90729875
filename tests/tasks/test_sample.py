import pytest

from workbench.model.errors import HexaplaError
from workbench.project.file import Project
from workbench.tasks import library
from workbench.tasks.concordance import open_concordance
from workbench.tasks.sample import build_sample


def test_the_sample_is_aligned_by_the_engine_with_no_model(tmp_path):
    lines = build_sample(tmp_path / "sample.hexapla")
    assert sum("1:2" in line and "2:1" in line for line in lines) == 2
    with Project(tmp_path / "sample.hexapla") as project:
        queries = project.queries
        assert all("sample" in text.name and "sample" in text.rights for text in queries.texts())
        contents = {segment.id: segment.content for text in queries.texts() for segment in queries.segments(text.id)}
        rows = [
            " ".join(contents[segment] for segment in link.segments)
            for result in queries.results()
            for link in queries.links(result.id)
        ]
    for original, translation in [("τριακοσίους", "three hundred"), ("ditissimus", "richest"), ("Iura", "Jura")]:
        assert any(original in row and translation in row for row in rows)


def test_building_again_keeps_what_the_user_did(tmp_path):
    path = tmp_path / "sample.hexapla"
    build_sample(path)
    with Project(path) as project:
        library.rename(project, project.queries.results()[0], "Mine")
        before = path.read_bytes()
        assert any(line.startswith("Mine") for line in build_sample(path))
    assert path.read_bytes() == before


def test_another_project_is_refused(aligned):
    table = aligned("a|x")
    with pytest.raises(HexaplaError, match="other work"):
        build_sample(table.project.path)
    assert table.shape() == "a|x"


def test_the_sample_is_tagged_by_the_engine(tmp_path):
    build_sample(tmp_path / "sample.hexapla")
    with Project(tmp_path / "sample.hexapla") as project:
        result = project.queries.named("John 1, tagged")
        concordance = open_concordance(project, result.id)
        assert not any(link.decided for link in project.queries.links(result.id))
        assert "model-labelled" in concordance.texts[0].rights
    assert "light" in concordance.renderings("G5457")[0][0]
    assert concordance.keys_of("world")[0] == ("G2889", 4)
