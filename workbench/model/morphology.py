"""Spells out morphology codes: Robinson's, Open Scriptures Hebrew, unfoldingWord's and dotted abbreviations."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

_Table = Mapping[str, str]


def _table(entries: str) -> _Table:
    return dict(entry.strip().split(" ", 1) for entry in entries.split(","))


_PERSON = _table("1 1st person, 2 2nd person, 3 3rd person")
_CASE = _table("N nominative, G genitive, D dative, A accusative, V vocative")
_NUMBER = _table("S singular, P plural, D dual")
_GENDER = _table("M masculine, F feminine, N neuter")

_ROBINSON_PARTS = _table(
    """N noun, A adjective, T article, V verb, P personal pronoun, R relative pronoun, C reciprocal pronoun,
    D demonstrative pronoun, K correlative pronoun, I interrogative pronoun, X indefinite pronoun, F reflexive pronoun,
    Q correlative or interrogative pronoun, S possessive pronoun, ADV adverb, CONJ conjunction, COND conditional,
    PRT particle, PREP preposition, INJ interjection, ARAM Aramaic word, HEB Hebrew word"""
)
_ROBINSON_VERB = (
    _table("P present, I imperfect, F future, A aorist, R perfect, L pluperfect, X tenseless"),
    _table(
        """A active, M middle, P passive, E middle or passive, D middle deponent, O passive deponent,
        N middle or passive deponent, Q impersonal active, X voiceless"""
    ),
    _table(
        "I indicative, S subjunctive, O optative, M imperative, N infinitive, P participle, R imperative participle"
    ),
)
_ROBINSON_ENDINGS = _table(
    """PRI indeclinable name, NUI indeclinable numeral, LI letter, OI indeclinable, C comparative, S superlative,
    N negative, I interrogative, K crasis, ATT Attic, ABB abbreviated, P with a particle"""
)
_ROBINSON_INFLECTION = re.compile(r"([123]?)([SP]?)([NGDAV]?)([SP])([MFN]?)")

_WORD_PARTS = _table(
    """N noun, NS substantive adjective, NP predicate adjective, A adjective, E determiner, EA article, R pronoun,
    ED demonstrative, EN numeral, EO ordinal, EP possessive, EQ quantifier, RD demonstrative pronoun, V verb,
    RP personal pronoun, RE reflexive pronoun, RC reciprocal pronoun, RI indefinite pronoun, RR relative pronoun,
    RT interrogative pronoun, I interjection, P preposition, D adverb, C conjunction, CC coordinating conjunction,
    CS subordinating conjunction, CO correlative conjunction, T particle, TF foreign word"""
)
_WORD_FIELDS = (
    _table("I indicative, M imperative, S subjunctive, O optative, N infinitive, P participle"),
    _table("P present, I imperfect, F future, A aorist, E perfect, L pluperfect"),
    _table("A active, M middle, P passive"),
    *(_PERSON, _CASE, _GENDER, _NUMBER),
    _table("C comparative, S superlative, D diminutive, I indeclinable"),
)

_AGREEMENT = (_table("m masculine, f feminine, b either gender, c common"), _table("s singular, p plural, d dual"))
_STATE = _table("a absolute, c construct, d determined")
_PERSONAL = (_PERSON, *_AGREEMENT)
# Each part of speech: its name, the names of its kinds, and the fields that follow.
_HEBREW_PARTS: Mapping[str, tuple[str, _Table, Sequence[_Table]]] = {
    "A": ("adjective", _table("c cardinal number, g gentilic, o ordinal number"), (*_AGREEMENT, _STATE)),
    "C": ("conjunction", {}, ()),
    "D": ("adverb", {}, ()),
    "N": ("noun", _table("g gentilic, p proper name"), (*_AGREEMENT, _STATE)),
    "P": (
        "pronoun",
        _table(
            """d demonstrative pronoun, f indefinite pronoun, i interrogative pronoun, p personal pronoun,
            r relative pronoun"""
        ),
        _PERSONAL,
    ),
    "R": ("preposition", _table("d preposition with article"), ()),
    "S": ("suffix", _table("d directional he, h paragogic he, n paragogic nun, p pronominal suffix"), _PERSONAL),
    "T": (
        "particle",
        _table(
            """a affirmation, d article, e exhortation, i interrogative, j interjection, m demonstrative, n negative,
            o object marker, r relative particle"""
        ),
        (),
    ),
}
_STEMS = {
    "H": _table(
        """q qal, N niphal, p piel, P pual, h hiphil, H hophal, t hithpael, o polel, O polal, r hithpolel, m poel,
        M poal, k palel, K pulal, Q qal passive, l pilpel, L polpal, f hithpalpel, D nithpael, j pealal, i pilel,
        u hothpaal, c tiphil, v hishtaphel, w nithpalel, y nithpoel, z hithpoel"""
    ),
    "A": _table(
        """q peal, Q peil, u hithpeel, p pael, P ithpaal, M hithpaal, a aphel, h haphel, s saphel, e shaphel, H hophal,
        i ithpeel, t hishtaphel, v ishtaphel, w hithaphel, o polel, z ithpoel, r hithpolel, f hithpalpel, b hephal,
        c tiphel, m poel, l palpel, L ithpalpel, O ithpolel, G ittaphal"""
    ),
}
_CONJUGATIONS = _table(
    """p perfect, q sequential perfect, i imperfect, w sequential imperfect, h cohortative, j jussive, v imperative,
    r active participle, s passive participle, a infinitive absolute, c infinitive construct"""
)

_ABBREVIATIONS = _table(
    """SG singular, PL plural, DU dual, MASC masculine, FEM feminine, NEUT neuter, NOM nominative, GEN genitive,
    DAT dative, ACC accusative, VOC vocative, ACT active, MID middle, PASS passive, DEP deponent, PRES present,
    IMPF imperfect, FUT future, AOR aorist, PERF perfect, PPFV pluperfect, IND indicative, SBJV subjunctive,
    OPT optative, IMP imperative, INF infinitive, PART participle, ART article, CNJ conjunction, PRON pronoun,
    PREP preposition, ADJ adjective, ADV adverb, PRT particle, INJ interjection, COND conditional, NEG negative,
    DEM demonstrative, REL relative, INT interrogative, INDEF indefinite, REFL reflexive, POSS possessive,
    RECP reciprocal, PR proper name, HEB Hebrew word, ARAM Aramaic word, CRASIS crasis, ADVINT interrogative adverb,
    ADVNEG negative adverb, ADVTEMP adverb of time, ADVLOC adverb of place, ADVCOMP comparative adverb"""
)
# HELFI's codes were made from Robinson's by replacing letters, also where they meant something else: PRT-N, a negative
# particle, became PRART.NOM. These are put right before they are read.
_MISCONVERTED = (
    (r"^PRART", "PRT"),
    (r"^CONDEM", "COND"),
    (r"^(PRT|CNJ|ADV)\.NOM$", r"\1.NEG"),
    (r"^CNJ\.PART$", "CNJ.with a particle"),
    (r"^(PRT|CNJ|ADV)\.I$", r"\1.INT"),
    (r"\.NOM\.IU$", ".indeclinable numeral"),
    (r"\.acc\.TT$", ".Attic"),
    (r"\.K$", ".CRASIS"),
    (r"\.NEUT\.([SP])[GL]([MFN])$", r".N\1\2"),
)
_RUN_TOGETHER = re.compile(r"(?<=\.)[NGDA][SP][MFN]$")


@lru_cache(maxsize=4096)
def spell_out(morph: str) -> str:
    """Takes codes with their schemes, such as "robinson:V-FAI-3S". What is not understood is given back as it is."""
    spelled = []
    for tagged in morph.split():
        scheme, code = tagged.split(":", 1) if re.match(r"[\w.-]+:", tagged) else ("", tagged)
        try:
            spelled.append(_reader(scheme.lower(), code)(code) or code)
        except (KeyError, IndexError):
            spelled.append(code)
    return " + ".join(spelled)


def _reader(scheme: str, code: str) -> Callable[[str], str]:
    if code.startswith("Gr,"):
        return _unfolding_word
    if scheme == "oshm" or code.startswith(("He,", "Ar,")):
        return _hebrew
    if scheme == "helfi":
        return _helfi
    return _robinson if "robinson" in scheme or "-" in code else _dotted


def _fields(code: Sequence[str], tables: Sequence[_Table]) -> str:
    return " ".join(table[letter] for letter, table in zip(code, tables, strict=False) if letter not in ("", ",", "x"))


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _robinson(code: str) -> str:
    part, *rest = code.upper().split("-")
    words = [_ROBINSON_PARTS[part]]
    if part == "V":
        form = rest.pop(0)
        words.append("second " * form.startswith("2") + _fields(form.lstrip("2"), _ROBINSON_VERB))
    for piece in rest:
        if piece in _ROBINSON_ENDINGS or not (found := _ROBINSON_INFLECTION.fullmatch(piece)):
            words.append(_ROBINSON_ENDINGS[piece])
        else:
            words.append(_fields(found.groups(), (_PERSON, _NUMBER, _CASE, _NUMBER, _GENDER)))
    return _listed(*words)


def _unfolding_word(code: str) -> str:
    part, fields = code[3:5].rstrip(","), code[5:]
    name = _WORD_PARTS.get(part) or _WORD_PARTS[part[0]]
    mood, tense, voice = _WORD_FIELDS[:3]
    form = _fields((fields[1:2], fields[2:3], fields[:1]), (tense, voice, mood))
    return _listed(name, form, _fields(fields[3:], _WORD_FIELDS[3:]))


def _hebrew(code: str) -> str:
    stems, morphemes = _STEMS[code[0]], []
    for morpheme in re.split("[/:]", code[3:] if code[2:3] == "," else code[1:]):
        if morpheme[0] == "V":
            fields = (*_AGREEMENT, _STATE) if morpheme[2] in "rs" else _PERSONAL
            form = _fields(morpheme[1:3], (stems, _CONJUGATIONS))
            morphemes.append(_listed("verb", form, _fields(morpheme[3:], fields)))
        else:
            name, kinds, tables = _HEBREW_PARTS[morpheme[0]]
            morphemes.append(_listed(kinds.get(morpheme[1:2], name), _fields(morpheme[2:], tables)))
    return " + ".join(morphemes)


def _helfi(code: str) -> str:
    if code in ("OI", "LI"):
        return _ROBINSON_ENDINGS[code]
    for wrong, right in _MISCONVERTED:
        code = re.sub(wrong, right, code)
    return _dotted(_RUN_TOGETHER.sub(lambda found: _fields(found[0], (_CASE, _NUMBER, _GENDER)), code))


def _dotted(code: str) -> str:
    def word(found: re.Match[str]) -> str:
        digit, name = found[1], _ABBREVIATIONS.get(found[2].upper())
        if not name:
            return found[0]
        return f"{_PERSON[digit] if name in _NUMBER.values() else 'second'} {name}" if digit else name

    if re.split("[./]", code)[0].lstrip("123").upper() not in _ABBREVIATIONS:
        return code  # what follows an unknown part of speech may mean anything
    return re.sub(r"([123]?)([A-Za-z]+)", word, code).replace(".", " ")
