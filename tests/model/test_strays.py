from workbench.model.strays import strays


def test_look_alikes_and_private_letters_are_listed_but_not_a_quoted_word():
    found = strays(["искони бѣ слoвo, logos", "и слoвo бѣ отъ бо\ue001а"])
    assert [(one.name, one.times, one.example) for one in found] == [
        ("LATIN SMALL LETTER O", 4, "слoвo"),
        ("private use, U+E001", 1, "бо\ue001а"),
    ]
