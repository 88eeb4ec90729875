"""Which view shows what."""

from workbench.model.lexicon import is_lexicon
from workbench.model.records import Result, ResultKind, Text
from workbench.ui.session import Session
from workbench.ui.views.base import View
from workbench.ui.views.collation import CollationView
from workbench.ui.views.concordance import ConcordanceView
from workbench.ui.views.hits import HitsView
from workbench.ui.views.interlinear import InterlinearView
from workbench.ui.views.lexicon import LexiconView
from workbench.ui.views.parallel import ParallelView
from workbench.ui.views.reader import ReaderView
from workbench.ui.views.stacks_view import StacksView

RESULT_VIEWS: dict[ResultKind, type[View]] = {
    ResultKind.ALIGNMENT: ParallelView,
    ResultKind.RETRIEVAL: HitsView,
    ResultKind.WORDS: InterlinearView,
    ResultKind.COLLATION: CollationView,
}
ASPECTS: dict[str, type[View]] = {view.aspect: view for view in (ConcordanceView, StacksView)}


def view_of(session: Session, item: Text | Result, aspect: str = "") -> View:
    if aspect:
        return ASPECTS[aspect](session, item)
    if isinstance(item, Text):
        return (LexiconView if is_lexicon(item) else ReaderView)(session, item)
    return RESULT_VIEWS[item.kind](session, item)
