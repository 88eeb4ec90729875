from workbench.model.scripture import verses_of
from workbench.tasks.originals import diagnosis, fit


def edition(*citations):
    return dict.fromkeys(verse for citation in citations for verse in verses_of(citation))


RECEIVED = edition("Matt.17.20-22", "Acts.8.36-38")
BYZANTINE = edition("Matt.17.20-22", "Acts.8.36", "Acts.8.38")
CRITICAL = edition("Matt.17.20", "Matt.17.22", "Acts.8.36", "Acts.8.38")


def test_an_edition_fits_its_own_kind_best():
    editions = [RECEIVED, BYZANTINE, CRITICAL]
    assert [max(editions, key=lambda other: fit(one, other)) for one in editions] == editions


def test_the_missing_verses_and_the_kinds_of_text_are_named():
    said = diagnosis(RECEIVED, CRITICAL)
    assert "lacks 2 verses of the translation (Matt 17:21, Acts 8:37)" in said
    assert "follows the Textus Receptus and the original a critical text" in said
    assert "follows" not in diagnosis(edition("Matt.17.21"), CRITICAL | edition("John.1.1"))
    assert "every verse" in diagnosis(BYZANTINE, RECEIVED)
    assert "no verse in common" in diagnosis(edition("Ruth.1.1"), RECEIVED)
