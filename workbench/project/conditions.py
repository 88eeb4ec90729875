"""What makes a link paratext, judged, doubtful or weak, as SQL, so that counts, views and edits agree."""

from workbench.model.records import DOUBTFUL_BELOW, Level, Status
from workbench.model.rows import PARATEXT_LABELS

MAIN_ROW = f"(label NOT IN {PARATEXT_LABELS!r})"
JUDGED = f"(status IN ('{Status.CONFIRMED}', '{Status.REJECTED}'))"
DOUBTFUL = f"""(status = '{Status.NEEDS_REVIEW}'
    OR status = '{Status.PROPOSED}' AND coalesce(confidence, 1) < {DOUBTFUL_BELOW})"""
PASSAGE = f"(level = '{Level.PASSAGE}')"
# A weak hit is listed all the same if it has a note or needs review.
HEEDED = f"(note != '' OR status = '{Status.NEEDS_REVIEW}')"


def weak_hit(convincing: float) -> str:
    return f"(NOT {PASSAGE} AND NOT {JUDGED} AND coalesce(confidence, 1) < {convincing})"
