"""Where in a manuscript's lines some words stand."""

from workbench.model.records import Role, Span
from workbench.project.queries import Queries

_LOOKED_BACK = 8  # segments that may begin on one line


def line_facsimiles(queries: Queries, span: Span) -> list[str]:
    """The `facs` of each line that holds part of the span. A note stands on no line of the main text."""
    breaks = queries.rows(
        f"""SELECT near.id = ?1 AND start > ?2, attributes ->> 'facs' FROM (
            SELECT other.id, other.position FROM segment AS own JOIN segment AS other ON other.text = own.text
            WHERE own.id = ?1 AND own.role NOT IN ('{Role.NOTE}', '{Role.MARGIN}') AND other.position <= own.position
            ORDER BY other.position DESC LIMIT {_LOOKED_BACK}
        ) AS near JOIN annotation ON segment = near.id
        WHERE kind = 'lb' AND (near.id != ?1 OR start <= ?2 OR start < coalesce(?3, start + 1))
        ORDER BY near.position, start, annotation.id""",
        *span,
    )
    first = max(sum(not is_inside for is_inside, _ in breaks) - 1, 0)
    return [str(facs) for _, facs in breaks[first:] if facs]
