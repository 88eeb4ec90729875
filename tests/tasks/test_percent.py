import pytest

from workbench.tasks.library import percent


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (0.0003, "<1%"), (0.29, "29%"), (0.999, "99%"), (1, "100%")])
def test_only_none_is_nought_and_only_all_is_a_hundred(share, shown):
    assert percent(share) == shown
