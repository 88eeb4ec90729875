"""Which view shows what."""

from workbench.model.records import Result, ResultKind, Text
from workbench.ui.session import Session
from workbench.ui.views.base import View
from workbench.ui.views.hits import HitsView
from workbench.ui.views.parallel import ParallelView
from workbench.ui.views.reader import ReaderView

RESULT_VIEWS: dict[ResultKind, type[View]] = {
    ResultKind.ALIGNMENT: ParallelView,
    ResultKind.RETRIEVAL: HitsView,
}


def view_of(session: Session, item: Text | Result) -> View:
    return (RESULT_VIEWS[item.kind] if isinstance(item, Result) else ReaderView)(session, item)
