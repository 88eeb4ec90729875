import re

import pytest

from workbench.cli.main import main
from workbench.formats.reading import Segmentation
from workbench.formats.writing import WRITERS


def test_the_help_names_every_ending(capsys):
    with pytest.raises(SystemExit):
        main(["export", "--help"])
    assert {word.rstrip(",.") for word in capsys.readouterr().out.split()} >= {w.suffix for w in WRITERS.values()}


def test_the_help_names_every_segmentation(capsys):
    with pytest.raises(SystemExit):
        main(["import", "--help"])
    offered = re.search(r"--segment \[(.*?)\]", capsys.readouterr().out)[1]
    assert set(offered.split("|")) == set(Segmentation)
