import gzip

import pytest

from workbench.formats import source
from workbench.formats.reading import ReadOptions, read_document
from workbench.model.errors import HexaplaError

TABLE = gzip.compress(b"source,target\nArma virumque cano.,I sing of arms and the man.\n")


def test_a_gz_is_read_as_the_file_that_it_holds(tmp_path):
    (path := tmp_path / "aeneid.csv.gz").write_bytes(TABLE)
    reading = read_document(path, ReadOptions())
    assert (reading.format, reading.item.name) == ("table", "aeneid")
    assert [segment.content for segment in reading.document.segments] == ["Arma virumque cano."]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.csv.gz", TABLE[:-12], "cut.csv.gz is a damaged"),
        ("pages.tar.gz", TABLE, "Unpack it"),
        ("large.txt.gz", gzip.compress(b"arma " * 1000), "large.txt.gz unpacks to more than"),
    ],
    ids=["cut", "tar", "large"],
)
def test_other_archives_are_refused_with_the_cause(tmp_path, monkeypatch, name, data, cause):
    monkeypatch.setattr(source, "LARGEST_FILE", 1000)
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(HexaplaError, match=cause):
        read_document(path, ReadOptions())
