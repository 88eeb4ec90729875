from itertools import pairwise

import pytest

from workbench.formats.language_data import abbreviations
from workbench.model.sentences import SentenceRules


@pytest.mark.parametrize(
    ("language", "divided"),
    [
        ("grc", "τί λέγεις;| οὐδέν·| ἀλλὰ ἴωμεν.|καὶ ἦλθον\u0387|εἶτα ἔφυγον."),
        ("la", "Cn. Pompeius et M. Cato a. d. III Kal. Ian. venerunt.| tum dixit:| abite;| valete."),
        ("la", "Sp . Lucretius venit."),
        ("en", "Mr. Hale saw it, e.g. in vol. 2, at 3:16.| “Is it so?” he asked.| “It is.”| So did I.| Good."),
        ("en", "He left (why? nobody knew) at dawn.|They wept."),
        ("fr", "XCV. Il dit :| « Partez. »| M. Girard partit en 431 av. J. C. avec eux."),
        ("de", "Am 3. Mai kam er, vgl. Kap. 2.| „Gut.“| Dann ging er."),
        ("zh", "他来了。|我走了。"),
    ],
)
def test_sentences_end_at_the_bars(language, divided):
    content = divided.replace("|", "")
    ends = SentenceRules.for_text(language, abbreviations(language), content).ends(content)
    assert "|".join(content[start:end] for start, end in pairwise([0, *ends, len(content)])) == divided
