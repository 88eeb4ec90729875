"""What makes a link paratext, judged or doubtful, as SQL, so that counts, views and edits agree."""

from workbench.model.records import DOUBTFUL_BELOW, Status
from workbench.model.rows import PARATEXT_LABELS

MAIN_ROW = f"(label NOT IN {PARATEXT_LABELS!r})"
JUDGED = f"(status IN ('{Status.CONFIRMED}', '{Status.REJECTED}'))"
DOUBTFUL = f"""(status = '{Status.NEEDS_REVIEW}'
    OR status = '{Status.PROPOSED}' AND coalesce(confidence, 1) < {DOUBTFUL_BELOW})"""
