from workbench.model.apparatus import entries, printed_parts, sigla_of
from workbench.model.profiles import parse_profile
from workbench.model.records import Link, Span, Text


def printed(entry, sigla):
    lemma, readings = printed_parts(entry, sigla)
    return f"{lemma}] " * bool(lemma) + "; ".join(" ".join(filter(None, reading)) for reading in readings)


def apparatus(*table, **options):
    """A column is its cells, None for a lacuna, and then its class."""
    contents, columns = {}, []
    for *cells, label in table:
        sides = []
        for cell in cells:
            contents[segment := len(contents)] = cell or ""
            sides.append(() if cell == "" else (Span(segment, 0, len(cell or "")),))
        columns.append(Link(tuple(sides), label=label))
    return [printed(entry, "ABC") for entry in entries(columns, contents, **options)]


def same(word):
    return word, word, word, ""


def test_entries_are_relative_to_the_base():
    table = [("Erat", "erat,", "erat", ""), ("", "autem", "", "addition"), ("verbum.", "sermo", "", "omission")]
    assert apparatus(*table) == ["Erat] autem add. B", "verbum] sermo B; om. C"]
    assert apparatus(*table, base=1) == ["autem] om. A C", "sermo] verbum A; om. C"]


def test_neighbours_with_one_pattern_are_one_entry():
    assert apparatus(*((word, "", word, "omission") for word in "abcdefg")) == ["a … g] om. B"]
    assert apparatus(("lux", "dies", "lux", "word"), ("vera", "verus", "vera", "ending")) == ["lux vera] dies verus B"]


def test_an_addition_is_one_entry_however_its_witnesses_differ():
    added = [("", "autem", "autem", "addition"), ("", "ibi", "", "addition"), ("", "lux", "dies", "addition")]
    assert apparatus(same("erat"), *added) == ["erat] autem ibi lux add. B; autem dies add. C"]


def test_a_word_moved_to_another_column_is_no_variant():
    assert not apparatus(same("est"), ("lux", "", "lux", "transposition"), ("", "lux", "", "transposition"))


def test_a_short_transposition_is_one_entry_and_a_long_one_two():
    there, back = ("", "vera", "", "transposition"), ("vera", "", "vera", "transposition")
    assert apparatus(same("est"), there, same("lux"), back) == ["lux vera] vera lux B"]
    far = apparatus(same("est"), there, *[same("lux")] * 9, back)
    assert far == ["est] vera huc transp. B", "vera] alio transp. B"]


def test_hidden_spelling_also_leaves_a_graver_column_unless_a_person_classed_it_so():
    table = [("vox", "uox", "vox", "spelling"), ("verbum", "uerbum", "sermo", "word"), ("via", "uia", "via", "word")]
    assert apparatus(*table) == ["vox] uox B", "verbum] uerbum B; sermo C", "via] uia B"]
    profiles = [parse_profile("Own", "[letters]\nu = v")] * 3
    assert apparatus(*table, hidden={"spelling"}, profiles=profiles) == ["verbum] sermo C", "via] uia B"]


def test_a_lacuna_is_named_where_it_begins_and_ends_and_where_the_reader_begins():
    table = [same("in"), ("a", None, "a", ""), ("b", None, "x", "word"), ("c", None, "c", ""), same("fine")]
    assert apparatus(*table) == ["a] lac. B", "b] x C", "fine] rursus B"]
    assert apparatus(*table, opening=3) == ["a] lac. B", "b] x C", "c] lac. B", "fine] rursus B"]
    assert apparatus(*table, base=1) == ["a A C; lac. B", "b A; x C", "c A C", "fine] rursus B"]


def test_witnesses_that_share_a_siglum_go_by_name():
    texts = [Text("Paris", "la", "Mk"), Text("Rome", "la", "Mk"), Text("Bern", "la", "B"), Text("Linz", "la")]
    assert sigla_of(texts) == ["Paris", "Rome", "B", "Linz"]
