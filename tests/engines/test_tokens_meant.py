from workbench.engines.words.own_tags import Number, tokens_meant
from workbench.model.tokens import Token


def meant(original, *numbers):
    """For each tag's first word, its token and whether that is doubtful. A token is written “number/form”."""
    tokens = [Token(0, 0, {"strong": each[0], "morph": each[2:]}) for each in original.split()]
    tags = [Number(range(word, word + 1), *rest) for word, *rest in numbers]
    return {(words.start, token, sure < 0.8) for token, words, sure in tokens_meant(tokens, original.split(), tags)}


def test_an_article_goes_with_the_noun_that_shares_its_tag():
    assert meant("o a o b o c", (0, "o"), (0, "b")) == {(0, 2, False), (0, 3, False)}


def test_equal_words_keep_their_order_unless_their_forms_or_places_tell():
    assert meant("k k", (0, "k"), (1, "k")) == {(0, 0, False), (1, 1, False)}
    assert meant("k/x k/y", (0, "k", "y"), (1, "k", "x")) == {(0, 1, False), (1, 0, False)}
    assert meant("k k", (0, "k", "", 2), (1, "k", "", 1)) == {(0, 1, False), (1, 0, False)}


def test_a_guess_is_doubtful_and_a_number_that_the_verse_lacks_is_passed_over():
    assert meant("k a b c k", (0, "b"), (1, "k"), (2, "z")) == {(0, 2, False), (1, 4, True)}


def test_a_rendering_in_pieces_is_doubtful_unless_the_file_quotes_its_token():
    assert (2, 2, True) in meant("k a k b", (0, "k"), (1, "a"), (2, "k"), (3, "k"), (4, "b"))
    assert (2, 0, False) in meant("k a k b", (1, "a"), (2, "k", "", 0, "k#1/2"), (4, "b"))


def test_a_quote_holds_without_its_accents_but_not_with_another_count():
    assert meant("k k", (0, "k", "", 0, "ḱ#2/2")) == {(0, 1, False)}
    assert meant("k k", (0, "z", "", 0, "k#2/3"), (1, "z", "", 0, "k#3/2"), (2, "z", "", 0, "k#0/2")) == set()
