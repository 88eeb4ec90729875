"""Language tags, their names, and a guess at the language of an undeclared text."""

import re
import unicodedata
from collections import Counter

from workbench.model.errors import HexaplaError

UNDETERMINED = "und"

# The tag, its name, and other spellings that files and people use.
_TABLE = """
grc:Ancient Greek:greek; la:Latin:lat; cu:Church Slavonic:chu ocs; hbo:Biblical Hebrew:; he:Hebrew:heb iw;
arc:Aramaic:; syc:Syriac:; ar:Arabic:ara; cop:Coptic:; got:Gothic:; hy:Armenian:hye arm; ka:Georgian:kat geo;
gez:Geʽez:; sa:Sanskrit:san; en:English:eng; de:German:deu ger; fr:French:fra fre; it:Italian:ita; es:Spanish:spa;
pt:Portuguese:por; nl:Dutch:nld dut; el:Modern Greek:ell gre; ru:Russian:rus; bg:Bulgarian:bul; sr:Serbian:srp;
uk:Ukrainian:ukr; cs:Czech:ces cze; pl:Polish:pol; sk:Slovak:slk slo; sl:Slovene:slv; hr:Croatian:hrv;
mk:Macedonian:mkd mac; be:Belarusian:bel; ro:Romanian:ron rum; hu:Hungarian:hun; fi:Finnish:fin; et:Estonian:est;
lv:Latvian:lav; lt:Lithuanian:lit; sv:Swedish:swe; da:Danish:dan; no:Norwegian:nor; is:Icelandic:isl ice;
ga:Irish:gle; cy:Welsh:cym wel; ca:Catalan:cat; eu:Basque:eus baq; sq:Albanian:sqi alb; tr:Turkish:tur;
fa:Persian:fas per; ur:Urdu:urd; yi:Yiddish:yid; hi:Hindi:hin; bn:Bengali:ben; ta:Tamil:tam; pi:Pali:pli;
bo:Tibetan:bod tib; zh:Chinese:zho chi; ja:Japanese:jpn; ko:Korean:kor; th:Thai:tha; vi:Vietnamese:vie;
id:Indonesian:ind; sw:Swahili:swa; am:Amharic:amh; ang:Old English:; enm:Middle English:; fro:Old French:;
non:Old Norse:; orv:Old East Slavic:; und:Undetermined:
"""
_ROWS = [row.strip().split(":") for row in _TABLE.split(";")]
_NAMES = {tag: name for tag, name, _ in _ROWS}
_ALIASES = {alias: tag for tag, name, others in _ROWS for alias in (name.lower(), *others.split())}
_OTHER_TWO_LETTER_TAGS = """
aa ab ae af ak an as av ay az ba bi bm br bs ce ch co cr cv dv dz ee eo ff fj fo fy gd gl gn gu gv ha ho ht hz ia ie
ig ii ik io iu jv kg ki kj kk kl km kn kr ks ku kv kw ky lb lg li ln lo lu mg mh mi ml mn mr ms mt my na nb nd ne ng
nn nr nv ny oc oj om or os pa ps qu rm rn rw sc sd se sg sh si sm sn so ss st su te tg ti tk tl tn to ts tt tw ty ug
uz ve vo wa wo xh yo za zu
"""
_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")

COMMON_LANGUAGES: tuple[str, ...] = tuple(_NAMES)[:28]

_SCRIPTS = {
    "GREEK": "grc", "CYRILLIC": "ru", "GLAGOLITIC": "cu", "HEBREW": "he", "ARABIC": "ar", "SYRIAC": "syc",
    "COPTIC": "cop", "GOTHIC": "got", "ARMENIAN": "hy", "GEORGIAN": "ka", "ETHIOPIC": "gez", "DEVANAGARI": "sa",
    "TIBETAN": "bo", "CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "THAI": "th",
}  # fmt: skip
_RIGHT_TO_LEFT = ("R", "AL")
# Within a script, letters or words that only one language has; the first match wins.
_TELLTALES = {
    "ru": (
        ("cu", r"[ѧѫѩѭѡѿꙗѥꙋꙑѹѯѱѻꙁꙃꙇꙉꙙ҃҄҇\u2de0-\u2dff]|\b(?:оу\w|рече\b|бысть\b|аще\b|яко\b)"),
        ("uk", "[їєґ]"),
        ("sr", "[ђћџљњ]"),
        ("bg", r"ъ[бвгдклмнпрстх]"),
    ),
    "grc": (("grc", "[\u1f00-\u1fff\u0313\u0314]"), ("el", r"\b(?:να|είναι|δεν|στην|στο|για)\b")),
}
_FUNCTION_WORDS = {
    "la": "et in est non ut cum ad quod qui quae sed atque enim esse ab ex nec aut quam sunt per ac neque etiam hoc",
    "en": "the and of to in that is was with for his they which not it he be by this are have you",
    "de": "der die und das den zu in nicht ist von sie mit dem sich ein eine auf ich er des auch",
    "fr": "le la les de des et à que qui dans il un une du est pour pas en ne se au ils nous",
    "it": "il la di che e non per un una con del della gli le si è in da più nel sono",
    "es": "el la de que y los las en un una por con del no se su para es al lo como",
    "pt": "o a de que e os as em um uma por com do da não se para é ao dos",
    "nl": "de het een en van dat in is niet te zijn op met voor hij die ik",
}
_SAMPLE_LENGTH = 6000
_LEAST_FUNCTION_SHARE = 0.07  # verse in Latin, the sparsest, has about twice this


def normalise_language(tag: str) -> str:
    """The BCP 47 form of a code or an English name: "EN_gb" gives "en-GB", "lat" and "Latin" give "la"."""
    spelled = tag.strip().lower().replace("_", "-")
    first, *subtags = spelled.split("-")
    primary = _ALIASES.get(first, first)
    known = len(primary) == 3 or primary in _NAMES or primary in _OTHER_TWO_LETTER_TAGS.split()
    if not known or not _TAG.fullmatch("-".join([primary, *subtags])):
        raise HexaplaError(f"“{tag}” is not a language code. Use one such as grc, la, cu, en or en-GB.")
    cased = [part.upper() if len(part) == 2 else part.title() if len(part) == 4 else part for part in subtags]
    return "-".join([primary, *cased])


def primary_language(tag: str) -> str:
    return tag.partition("-")[0]


def language_name(tag: str) -> str:
    primary, _, subtags = tag.partition("-")
    if primary not in _NAMES:
        return tag
    return f"{_NAMES[primary]} ({subtags})" if subtags else _NAMES[primary]


def guess_language(content: str) -> str:
    sample = _sample(content).lower()
    scripts: Counter[str] = Counter()
    for letter, count in Counter(filter(str.isalpha, sample)).items():
        scripts[unicodedata.name(letter, "").partition(" ")[0]] += count
    script = max(scripts, key=scripts.__getitem__, default="")
    if script == "LATIN":
        words = Counter(re.findall(r"\w+", sample))
        hits = {tag: sum(words[word] for word in common.split()) for tag, common in _FUNCTION_WORDS.items()}
        best = max(hits, key=hits.__getitem__)
        # Words of one letter are common to too many languages to prove any.
        proof = sum(words[word] for word in _FUNCTION_WORDS[best].split() if len(word) > 1)
        return best if proof >= _LEAST_FUNCTION_SHARE * words.total() else UNDETERMINED
    language = _SCRIPTS.get(script, UNDETERMINED)
    for candidate, telltale in _TELLTALES.get(language, ()):
        if len(re.findall(telltale, sample)) > len(sample) / 500:
            return candidate
    return language


def writing_direction(content: str) -> str:
    """Read from the letters, since a language may be transliterated."""
    letters = Counter(filter(str.isalpha, _sample(content)))
    leftward = sum(count for letter, count in letters.items() if unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT)
    return "rtl" if leftward * 2 > letters.total() else "ltr"


def _sample(content: str) -> str:
    """Stretches from all through the text, so that a preface does not decide."""
    if len(content) <= _SAMPLE_LENGTH:
        return content
    return " ".join(content[at : at + _SAMPLE_LENGTH // 10] for at in range(0, len(content), len(content) // 10))
