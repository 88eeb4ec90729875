"""What each step does in the window. A script takes a `User` and the step's input files."""

import sys
from functools import partial

from .figures import of_process
from .inputs import RESULT

TIMES = 10  # for what is over in a moment
_LAUNCH = """
import os, sys
from workbench.cli.main import main
from PySide6.QtWidgets import QApplication

def until_drawn():
    window = next(widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
    while not window.view.page.current_sentence():
        QApplication.processEvents()
    window.repaint()
    os._exit(0)

QApplication.exec = until_drawn
main(sys.argv[1:])
"""
_HEAVY = {"torch", "numba", "scipy", "lxml"}


def start(user):
    user.figures["from launch"] = of_process([sys.executable, "-c", _LAUNCH, user.path])
    user.time("open project", user.open)
    assert not _HEAVY & set(sys.modules), f"opening a project imports {_HEAVY & set(sys.modules)}"


def import_file(format, user, file):
    def work():
        user.choose("import_texts", file)
        assert user.dialog().reading().format == format
        user.proceed()

    user.open()
    user.time_job(work)
    if format == "osis":  # the most records
        undo_job(user)


def undo_job(user):
    user.time("undo", partial(user.choose, "undo"), changes=True)


def through_dialog(action, user, file="", *, item=RESULT, changes=True):
    user.open(item)
    user.time_job(lambda: (user.choose(action, file), user.proceed()), changes=changes)


import_version = partial(through_dialog, "import_version", item="Translation")
merge = partial(through_dialog, "merge_project")
evaluate = partial(through_dialog, "evaluate_result", changes=False)


def save_copy(user):
    through_dialog("save_copy", user, copy := user.path.with_stem("out"), changes=False)
    assert copy.exists()


def run_engine(verb, user):
    if verb == "find":
        user.open("Vita")
        user.time_job(lambda: (user.choose("find_parallels"), user.dialog().by_text.click(), user.proceed()))
    elif verb == "collate":
        through_dialog("collate_texts", user, item="W0")
    else:
        through_dialog({"align": "align_texts", "tag": "tag_translation"}[verb], user, item="Translation")
    assert user.project.queries.results()
    undo_job(user)


def link_words(user):
    user.open(RESULT)
    user.time_job(lambda: (user.choose("link_alignment_words"), user.decline_model()))


def extract_dictionary(user):
    user.open(RESULT)
    user.time_job(partial(user.choose, "extract_dictionary"))


def type_queries(user):
    user.open("Vita")
    clauses = user.project.queries.segments(user.view.item.id)
    user.choose("find_parallels")
    dialog = user.dialog()
    dialog.by_typing.click()
    for part, times in (("first", 1), ("next", TIMES)):
        user.time(part, lambda: dialog.typed.setText(user.chance.choice(clauses).content), times=times)
    assert dialog.live.hits


def export(item, writer, user):
    file = user.path.with_name(f"out{writer.suffix}")

    def work():
        user.choose("export_item", file)
        box = user.dialog().format
        box.setCurrentIndex([box.itemData(n) for n in range(box.count())].index(writer))
        user.proceed()

    user.open(item)
    user.time_job(work, changes=False)
    assert file.stat().st_size


def browse(user, item, aspect=""):
    """What every view does."""
    user.time("open and index", partial(user.open, item, aspect))
    user.time("open tab", partial(user.open, item, aspect), times=3, before=partial(user.choose, "close_tab"))
    text = user.view.item.texts[0] if item == RESULT else user.view.item.id
    segments = user.project.queries.segments(text)
    user.time("jump", lambda: user.view.go_to(user.chance.choice(segments).citation), times=TIMES)
    user.time("scroll", user.scroll, times=TIMES)
    user.time("search", lambda: user.view.search(max(segments[-1].content.split()[:-1], key=len)))
    user.view.search("")
    return segments


def edit(user, *actions):
    """Each at several places; the last is also undone."""
    for action in actions:
        user.time(action.replace("_", " "), partial(user.choose, action), times=TIMES, before=user.point, changes=True)
    user.time("undo", partial(user.choose, "undo"), times=TIMES, changes=True)


def retype(user):
    user.choose("edit_sentence")
    user.view.editor.insertPlainText(" more")
    user.view.finish_typing()


def use_reader(user):
    browse(user, "Original")
    user.time("edit sentence", partial(retype, user), times=TIMES, before=user.point, changes=True)
    edit(user, "join_sentence")


def use_parallel(user):
    browse(user, RESULT)
    user.time("next doubtful", partial(user.choose, "next_doubtful"), times=TIMES, before=user.point)
    user.time("edit sentence", partial(retype, user), times=TIMES, before=user.point, changes=True)
    edit(user, "toggle_confirmed", "move_down", "move_up", "merge_with_above")
    user.time("re-align", partial(user.choose, "realign_all"), changes=True)


def use_hits(user):
    browse(user, RESULT)
    edit(user, "accept_hit")
    user.time("weak hits", partial(user.choose, "toggle_weak"))


def use_collation(user):
    browse(user, RESULT)
    edit(user, "toggle_pinned", "merge_columns")
    user.time("apparatus", partial(user.choose, "toggle_apparatus"))


def use_interlinear(user):
    browse(user, RESULT)
    user.time("next doubtful", partial(user.choose, "next_doubtful"), times=TIMES, before=user.point)
    user.time("link", lambda: user.view.bar.candidates[1].click(), times=TIMES, before=user.point, changes=True)
    edit(user, "toggle_verse_confirmed")
    user.view.head.menu.aboutToShow.emit()
    for tier in user.view.head.menu.actions():
        if tier.isCheckable() and not tier.isChecked():
            tier.trigger()
    user.time("scroll, all rows", user.scroll, times=TIMES)


def use_concordance(user):
    browse(user, RESULT, "Concordance")
    view = user.view
    ways = iter([*range(1, view.ways.count()), 0])
    user.time("turn list", lambda: view.ways.setCurrentIndex(next(ways)), times=view.ways.count())
    commonest = [bar.name for bar in view.entries.bars[:TIMES]]
    user.time("open entry", lambda: view.open_entry(commonest.pop()), times=TIMES)
    edit(user, "toggle_confirmed")
    user.choose("select_all")
    user.time("confirm all", lambda: (user.choose("toggle_confirmed"), user.proceed()), changes=True)


def use_lexicon(user):
    browse(user, "Lexicon")
