import pytest

from workbench.model.morphology import spell_out


@pytest.mark.parametrize(
    ("code", "spelled"),
    [
        ("robinson:V-2AAI-3S", "verb, second aorist active indicative, 3rd person singular"),
        ("robinson:V-PAP-ASM", "verb, present active participle, accusative singular masculine"),
        ("robinson:PRT-N robinson:P-1NS", "particle, negative + personal pronoun, 1st person nominative singular"),
        ("robinson:A-DSM-S", "adjective, dative singular masculine, superlative"),
        ("oshm:HC/Vqw3ms", "conjunction + verb, qal sequential imperfect, 3rd person masculine singular"),
        ("oshm:AVqrmsa", "verb, peal active participle, masculine singular absolute"),
        ("He,Td:Ncmpa", "article + noun, masculine plural absolute"),
        ("ugnt:Gr,V,IAA3,,S,", "verb, aorist active indicative, 3rd person singular"),
        ("ugnt:Gr,N,,,,,AMSI", "noun, accusative masculine singular indeclinable"),
        ("helfi:2AOR.MID/DEP.IND.3sg", "second aorist middle/deponent indicative 3rd person singular"),
        ("helfi:PRART.NOM", "particle negative"),
        ("helfi:ADJ.NOM.IU", "adjective indeclinable numeral"),
        ("helfi:POSS.1sg.NEUT.SGF", "possessive 1st person singular nominative singular feminine"),
        ("robinson:Z-9", "Z-9"),
        ("oshm:HV", "HV"),
        ("", ""),
    ],
)
def test_codes_are_spelled_out_or_left_alone(code, spelled):
    assert spell_out(code) == spelled
