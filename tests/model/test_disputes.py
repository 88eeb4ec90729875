from workbench.model.disputes import quoted_links
from workbench.model.records import Link, Segment, Span
from workbench.model.uniting import Dispute

LATIN = [Segment("animi imperio"), Segment("alterum nobis")]
ENGLISH = [Segment("Of the mind;"), Segment("of the body, the long and humble service."), Segment("The one.")]


def disputed(ours, theirs):
    texts = [{segment.id: segment for segment in text} for text in (LATIN, ENGLISH)]
    return [
        [" ".join(word.content for side in link for word in side if word.is_disputed) for link in links]
        for links in quoted_links(Dispute(ours, theirs), texts)
    ]


def row(latin, *english):
    return Link(((Span(LATIN[latin].id),), tuple(Span(ENGLISH[at].id) for at in english)))


def test_only_the_sentence_that_was_moved_is_disputed():
    moved = ENGLISH[1].content
    assert disputed([row(0, 0), row(1, 1, 2)], [row(0, 0, 1)]) == [["", moved], [moved]]


def test_of_two_renderings_the_words_that_one_lacks_are_disputed():
    def link(start, end):
        return Link(((Span(LATIN[0].id, 0, 5),), (Span(ENGLISH[0].id, start, end),)))

    assert disputed([link(0, 6)], [link(3, 11)]) == [["Of"], ["mind"]]
