from tagged import build_tagged

from workbench.model.lexicon import entry
from workbench.model.records import Document, Text
from workbench.project.file import Project
from workbench.tasks.concordance import open_concordance
from workbench.tasks.headwords import with_dictionary_headwords


def test_a_number_without_a_lemma_goes_by_the_dictionary(tmp_path):
    segment, about = entry("G1096", "to become", "γίνομαι", "ginomai", "")
    with Project(build_tagged(tmp_path / "tagged.hexapla")) as project:
        with project.edit("Import") as editor:
            editor.add_document(Document(Text("Strong", "en", metadata={"lexicon": True}), [segment], [about]))
        concordance = open_concordance(project, project.queries.named("One").id)
        headwords = with_dictionary_headwords(project, concordance).headwords
    assert (headwords["G1096"], headwords["G746"]) == ("γίνομαι", "ἀρχῇ")
