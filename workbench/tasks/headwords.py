"""Names a concordance's numbers by a dictionary's lemmas, where the original gives none."""

from workbench.model.lexicon import ENTRY
from workbench.project.file import Project
from workbench.tasks.concordance import Concordance
from workbench.tasks.lexicons import lexicons


def with_dictionary_headwords(project: Project, concordance: Concordance) -> Concordance:
    """Otherwise a number would go by whichever of its forms comes first."""
    lacking = {
        key
        for key in concordance.headwords
        for each in concordance.of_key(key)[:1]
        if each.token and (token := concordance.token_at(each.token)).numbers and not token.tags.get("lemma")
    }
    with project.snapshot() as queries:
        for lexicon in lexicons(queries) if lacking else ():
            numbers = {entry.id: entry.citation for entry in queries.segments(lexicon.id) if entry.citation in lacking}
            for note in queries.annotations(numbers):
                if note.kind == ENTRY and (lemma := note.attributes.get("lemma")):
                    concordance.headwords[numbers[note.segment]] = lemma
    return concordance
