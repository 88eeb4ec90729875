"""Learns from a volume itself how one kind of its sentences is written: its notes, or one of its translations."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.engines.arrays import Flags, Floats
from workbench.engines.threads import side_by_side

_Shape = tuple[str, str, str]

_FOLDS, _BLOCK = 4, 25  # sentences; a stretch is judged by what the others taught
_FEWEST_EXAMPLES = 8
_PIECE = re.compile(r"[^\W\d]+|\d+|\S")

# What marks paratext in any volume, in log-odds, before this one has taught anything.
PLAIN_CUE = 3.0
_CUES = (
    (re.compile(r"\d"), 2.0),
    (re.compile(r"^\W*(\w{1,5}[.,]+ ?){1,3}\W*$"), 2.0),  # a fragment of a reference: “Plin. Ep.”
    (re.compile(r"^[^\[]*\]"), PLAIN_CUE),  # a lemma
)
_CAPITALS, _QUOTING = 7.0, 0.6


def is_title(content: str) -> bool:
    """In capitals, and more than a chapter's numeral."""
    capitals = sum(letter.isupper() and letter not in "IVXLC" for letter in content)
    return capitals > 2 and sum(map(str.islower, content)) <= capitals // 5  # a scan misreads some


def _is_in_title_case(content: str) -> bool:
    words = content.split()
    long = [word for word in words if len(word) > 3]
    return content[-1:].isalpha() and len(words) <= 8 and bool(long) and all(word[0].isupper() for word in long)


def paratext_cues(contents: Sequence[str], quoted: Floats) -> Floats:
    """A cue that most of the volume has is its manner, and no cue."""
    marks = [([bool(pattern.search(content)) for content in contents], odds) for pattern, odds in _CUES]
    marks += [([is_title(content) for content in contents], _CAPITALS), ((quoted > _QUOTING).tolist(), PLAIN_CUE)]
    marks.append(([_is_in_title_case(content) for content in contents], PLAIN_CUE))
    return np.sum([odds * np.array(marked) * (np.mean(marked) < 0.5) for marked, odds in marks], axis=0)


class Styles:
    def __init__(self, contents: Sequence[str]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        shapes = [_shape(content) for content in contents]
        around = zip(contents, shapes, [*shapes[:1], *shapes], [*shapes[1:], *shapes[-1:]], strict=False)
        self._features = TfidfVectorizer(analyzer=_traits, binary=True, min_df=2, dtype=np.float32).fit_transform(
            around
        )

    def log_odds(self, kind: Flags, other: Flags) -> Floats:
        """For every sentence, of being like `kind` rather than `other`, as if both were equally common."""
        from sklearn.linear_model import LogisticRegression

        folds, odds = np.arange(len(kind)) // _BLOCK % _FOLDS, np.zeros(len(kind))

        def judge(fold: int) -> None:
            known = (kind | other) & (folds != fold)
            if min(kind[known].sum(), other[known].sum()) >= _FEWEST_EXAMPLES and (folds == fold).any():
                model = LogisticRegression(C=10, solver="liblinear", class_weight="balanced", random_state=0)
                odds[folds == fold] = model.fit(self._features[known], kind[known]).decision_function(
                    self._features[folds == fold]
                )

        side_by_side(judge, range(_FOLDS))
        return odds


def _shape(content: str) -> _Shape:
    """How it begins, how it ends, and roughly how long it is."""
    return _kind(content[:1]), _kind(content.rstrip("\"'’”» ")[-1:]), str(len(content).bit_length())


def _kind(piece: str) -> str:
    if piece.isalpha():
        return "AA" if piece.isupper() and len(piece) > 1 else "A" if piece[0].isupper() else "a"
    return "0" if piece.isdigit() else piece


def _traits(sentence: tuple[str, _Shape, _Shape, _Shape]) -> list[str]:
    content, (start, end, size), before, after = sentence
    pieces = _PIECE.findall(content)
    kinds = [_kind(piece) for piece in pieces]
    shape = [f"size {size}", f"starts {start} after {before[1]}", f"ends {end} before {after[0]}", f"ends {end} {size}"]
    return [
        *shape,
        *(["capitals", f"capitals {end}", f"capitals {size}"] if content.isupper() else []),
        *(piece.lower() for piece in pieces),
        *(f"-{piece[-2:]}" for piece in pieces if len(piece) > 3),
        *(f"{one} {other}" for one, other in pairwise(kinds)),
    ]
