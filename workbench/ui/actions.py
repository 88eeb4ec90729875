"""Every action, with its menu and its keys. Each calls the method of its name, on the view or the window's commands."""

from enum import Flag, auto
from typing import NamedTuple


class Needs(Flag):
    NOTHING = 0
    PROJECT = auto()
    ITEM = auto()  # a text or result, chosen in the library or open in the current tab
    WRITING = auto()
    VIEW = auto()  # the current view has the method
    FOCUS = auto()  # the key works only in the view's text, leaving it free in the search box and the note


class Action(NamedTuple):
    name: str
    title: str
    keys: tuple[str, ...] = ()
    needs: Needs = Needs.NOTHING

    @property
    def method(self) -> str:
        """An action that goes to the previous of something calls the method for the next, with a step of -1."""
        return self.name.replace("previous", "next")


_CHANGE = Needs.PROJECT | Needs.WRITING
_MOVE = Needs.VIEW | Needs.FOCUS
_CORRECT = _MOVE | Needs.WRITING

# None is a separator.
MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("new_project", "New Project…", ("Ctrl+N",)),
        Action("open_project", "Open Project…", ("Ctrl+O",)),
        Action("open_sample", "Open the Sample"),
        Action("save_copy", "Save a Copy…", (), Needs.PROJECT),
        Action("merge_project", "Merge a Project…", (), _CHANGE),
        Action("restore_backup", "Restore a Backup…"),
        None,
        Action("import_texts", "Import…", ("Ctrl+I",)),
        Action("import_folder", "Import a Folder of Pages…", ("Ctrl+Shift+I",)),
        Action("import_sword", "Import from the SWORD Library…"),
        Action("import_version", "Import a New Version…", (), _CHANGE | Needs.ITEM),
        Action("export_item", "Export…", ("Ctrl+E",), Needs.ITEM),
        None,
        Action("rename_item", "Rename…", ("Shift+F2",), _CHANGE | Needs.ITEM),
        Action("show_properties", "Properties…", ("Alt+Return",), Needs.ITEM),
        Action("delete_item", "Delete from Project…", (), _CHANGE | Needs.ITEM),
        None,
        Action("close_tab", "Close Tab", ("Ctrl+W",), Needs.PROJECT),
        Action("close_project", "Close Project", ("Ctrl+Shift+W",), Needs.PROJECT),
        Action("quit", "Quit", ("Ctrl+Q",)),
    ],
    "&Edit": [
        Action("undo", "Undo", ("Ctrl+Z",), _CHANGE),
        Action("redo", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), _CHANGE),
        None,
        Action("copy", "Copy with Citation", ("Ctrl+C",), _MOVE),
        Action("replace_words", "Replace…", ("Ctrl+H", "Ctrl+Alt+F"), Needs.VIEW | Needs.WRITING),  # macOS keeps Cmd+H
        None,
        Action("toggle_bookmark", "Bookmark", ("M",), _CORRECT),
        Action("write_note", "Write a Note", ("T",), _CORRECT),
        None,
        Action("edit_sentence", "Edit Sentence", ("E", "F2"), _CORRECT),
        Action("insert_sentence", "Insert Sentence", ("I",), _CORRECT),
        Action("join_sentence", "Join with Previous Sentence", ("Alt+Backspace",), _CORRECT),
        Action("delete_sentence", "Delete Sentence", ("Ctrl+Shift+Del",), _CORRECT),
        Action("start_paragraph", "Insert Paragraph Break", ("Ctrl+B",), _CORRECT),
        Action("continue_paragraph", "Delete Paragraph Break", ("Ctrl+D",), _CORRECT),
        Action("choose_role", "Set Role…", ("O",), _CORRECT),
        Action("accept_role", "Accept the Proposed Role", ("A",), _CORRECT),
        Action("refuse_role", "This Is Text", ("X",), _CORRECT),
        Action("move_to_other_translation", "Move to the Other Translation", ("Shift+X",), _CORRECT),
        Action("make_text", "Make a Text from This Range…", (), _CORRECT),
        None,
        Action("show_preferences", "Preferences…", ("Ctrl+,",)),
    ],
    "&Tools": [
        Action("align_texts", "Align…", ("Ctrl+L",), _CHANGE),
        Action("find_parallels", "Find Parallels…", ("Ctrl+Shift+F",), _CHANGE),
        Action("collate_texts", "Collate…", ("Ctrl+Shift+C",), _CHANGE),
        Action("tag_translation", "Tag…", ("Ctrl+T",), _CHANGE),
        None,
        Action("link_alignment_words", "Link Words", ("Ctrl+Shift+L",), Needs.VIEW | Needs.WRITING),
        Action("show_concordance", "Concordance", ("Ctrl+K",), Needs.PROJECT),
        Action("show_tags", "Show a Text's Own Tags", ("Ctrl+Shift+T",), Needs.ITEM),
        Action("run_again", "Run Again", ("F5",), Needs.VIEW | Needs.WRITING),
        None,
        Action("choose_profile", "Folding Profile…", ("Ctrl+Shift+P",), _CHANGE | Needs.ITEM),
        Action("evaluate_result", "Evaluate…", ("Ctrl+Shift+E",), Needs.ITEM),
        Action("extract_dictionary", "Extract a Strong's Dictionary", (), _CHANGE | Needs.ITEM),
    ],
    "&Rows": [
        Action("move_down", "Move Text Down", ("Return", "Enter"), _CORRECT),
        Action("move_up", "Move Text Up", ("Backspace",), _CORRECT),
        Action("shift_first_up", "Shift First Sentence Up", ("Ctrl+Up",), _CORRECT),
        Action("pop_last_down", "Pop Last Sentence Down", ("Ctrl+Down",), _CORRECT),
        Action("swap_with_above", "Swap with Cell Above", ("Ctrl+X",), _CORRECT),
        None,
        Action("merge_with_above", "Merge with Row Above", ("Ctrl+Backspace",), _CORRECT),
        Action("split_row", "Split Row", ("Ctrl+Return",), _CORRECT),
        Action("unlink", "Unlink", ("Del",), _CORRECT),
        None,
        Action("toggle_confirmed", "Confirm or Unconfirm", ("S",), _CORRECT),
        Action("confirm_through", "Confirm All up to Here", ("C",), _CORRECT),
        Action("release_row", "Release Row", ("Shift+R",), _CORRECT),
        None,
        Action("realign_here", "Re-align between Confirmed Rows", ("R",), _CORRECT),
        Action("realign_all", "Re-align All Undecided Rows", ("Ctrl+R",), _CORRECT),
    ],
    "&Parallels": [
        Action("accept_hit", "Accept", ("A",), _CORRECT),
        Action("reject_hit", "Reject", ("X",), _CORRECT),
        Action("undecide_hit", "Leave Undecided", ("Z",), _CORRECT),
        Action("adjust_passage", "Passage Bounds…", ("E",), _CORRECT),
        None,
        Action("open_as_alignment", "Open as Alignment", ("P",), _CORRECT),
        Action("collate_passages", "Collate the Selected Passages", ("C",), _CORRECT),
        Action("toggle_weak", "Show or Hide Weak Hits", ("W",), _MOVE),
    ],
    "&Collation": [
        Action("move_word_left", "Move Word Left", ("Ctrl+Left",), _CORRECT),
        Action("move_word_right", "Move Word Right", ("Ctrl+Right",), _CORRECT),
        Action("merge_columns", "Merge with Next Column", ("J",), _CORRECT),
        Action("split_column", "Split Column", ("Ctrl+Return",), _CORRECT),
        Action("toggle_pinned", "Pin or Unpin", ("S",), _CORRECT),
        Action("choose_class", "Set Class…", ("C",), _CORRECT),
        Action("toggle_lacuna", "Lacuna or Omission", ("L",), _CORRECT),
        None,
        Action("next_variant", "Next Variant", ("N",), _MOVE),
        Action("previous_variant", "Previous Variant", ("Alt+N",), _MOVE),
        Action("use_as_base", "Use This Witness as Base", ("O",), _MOVE),
        Action("toggle_apparatus", "Table or Apparatus", ("A",), _MOVE),
        Action("toggle_agreement", "Show or Hide Agreement", ("G",), _MOVE),
    ],
    "Co&ncordance": [
        Action("select_all", "Select All Occurrences", ("Ctrl+A",), _MOVE),
        Action("select_alike", "Select All Like This", ("Shift+A",), _MOVE),
        Action("fix_links", "Fix Occurrences…", ("F",), _CORRECT),
    ],
    "&Interlinear": [
        Action("pick_word", "Pick or Drop Word", ("Return", "Enter"), _CORRECT),
        Action("link_words", "Link the Picked Words", ("Space",), _CORRECT),
        Action("unlink_word", "Unlink Word", ("Backspace", "Del"), _CORRECT),
        Action("mark_alone", "Mark as Supplied or Untranslated", ("0",), _CORRECT),
        None,
        Action("toggle_word_confirmed", "Confirm or Unconfirm Word", ("S",), _CORRECT),
        Action("toggle_verse_confirmed", "Confirm or Unconfirm Verse or Row", ("C",), _CORRECT),
        None,
        Action("split_word", "Split Word…", ("Ctrl+Return",), _CORRECT),
        Action("merge_word", "Merge with Next Word", ("J",), _CORRECT),
        None,
        Action("pair_verses", "Pair Verses…", ("P",), _CORRECT),
        Action("correct_tags", "Correct Number, Lemma or Form…", ("E",), _CORRECT),
        Action("switch_order", "Follow the Other Text's Order", ("O",), _MOVE),
        Action("choose_tiers", "Choose Rows and Translations", ("R",), _MOVE),
    ],
    "&Go": [
        Action("start_search", "Find…", ("Ctrl+F",), Needs.PROJECT),
        Action("find_next", "Find Next", ("F3", "Ctrl+G"), Needs.VIEW),
        Action("find_previous", "Find Previous", ("Shift+F3", "Ctrl+Shift+G"), Needs.VIEW),
        Action("start_go_to", "Go to Citation…", ("Ctrl+J",), Needs.PROJECT),
        None,
        Action("next_doubtful", "Next Doubtful", ("D",), _MOVE),
        Action("previous_doubtful", "Previous Doubtful", ("Alt+D",), _MOVE),
        Action("next_least_sure", "Next Doubtful, Least Sure First", ("L",), _MOVE),
        Action("next_unconfirmed", "Next Unconfirmed Row", ("U",), _MOVE),
        Action("previous_unconfirmed", "Previous Unconfirmed Row", ("Alt+U",), _MOVE),
        Action("next_uneven", "Next Row Not 1:1", ("N",), _MOVE),
        Action("previous_uneven", "Previous Row Not 1:1", ("Alt+N",), _MOVE),
        Action("next_bookmark", "Next Bookmark", ("B",), _MOVE),
        Action("previous_bookmark", "Previous Bookmark", ("Alt+B",), _MOVE),
        None,
        Action("next_sentence", "Next Sentence, or the Word's Partner", ("Tab",), _MOVE),
        Action("previous_sentence", "Previous Sentence", ("Shift+Tab",), _MOVE),
        Action("show_in_text", "Show in Its Text", ("V",), _MOVE),
    ],
    "&View": [
        Action("zoom_in", "Larger Text", ("Ctrl++", "Ctrl+=")),
        Action("zoom_out", "Smaller Text", ("Ctrl+-",)),
        Action("zoom_reset", "Usual Text Size", ("Ctrl+0",)),
        Action("toggle_dark", "Light or Dark", ("Ctrl+Shift+D",)),
        None,
        Action("toggle_differences", "Show or Hide Differences", ("H",), _MOVE),
        Action("choose_translations", "Translations…", ("V",), _MOVE),
        Action("toggle_stacked", "Columns or Stacked", ("Shift+V",), _MOVE),
        Action("toggle_fold", "Open or Fold This Paratext", ("Space",), _MOVE),
        Action("toggle_paratext", "Open or Fold All Paratext", ("P",), _MOVE),
        None,
        Action("toggle_library", "Show or Hide Library", ("F9",), Needs.PROJECT),
        Action("toggle_inspector", "Show or Hide Inspector", ("F10",), Needs.PROJECT),
        Action("toggle_line_image", "Show or Hide Line Image", ("F8",), Needs.VIEW),
        Action("switch_pane", "Switch between Library and Text", ("F6",), Needs.PROJECT),
        Action("next_tab", "Next Tab", ("Ctrl+PgDown",), Needs.PROJECT),
        Action("previous_tab", "Previous Tab", ("Ctrl+PgUp",), Needs.PROJECT),
    ],
    "&Help": [
        Action("show_manual", "Manual", ("Shift+F1",)),
        Action("show_keys", "Keys", ("F1",)),
        Action("show_about", "About Hexapla"),
    ],
}

ACTIONS = {action.name: action for menu in MENUS.values() for action in menu if action}
TOOLBAR = ("import_texts", "align_texts", "find_parallels", "collate_texts", "tag_translation", "export_item")
LIBRARY_MENU = (
    "align_texts",
    "find_parallels",
    "collate_texts",
    "tag_translation",
    "show_tags",
    "choose_profile",
    "export_item",
    "rename_item",
    "show_properties",
    "delete_item",
)
VIEW_MENU = (
    *("pick_word", "link_words", "unlink_word", "mark_alone", "toggle_word_confirmed", "toggle_verse_confirmed"),
    *("split_word", "merge_word", "pair_verses", "correct_tags", "select_alike", "fix_links"),
    *("accept_hit", "reject_hit", "undecide_hit", "adjust_passage"),
    *("open_as_alignment", "collate_passages", "show_in_text"),
    *("move_word_left", "move_word_right", "merge_columns", "split_column", "toggle_pinned", "choose_class"),
    *("toggle_lacuna", "use_as_base"),
    *("toggle_confirmed", "release_row", "merge_with_above", "split_row", "unlink", "toggle_bookmark", "write_note"),
    *("edit_sentence", "choose_role", "accept_role", "refuse_role", "move_to_other_translation", "make_text"),
    *("copy", "find_parallels", "realign_here"),
)
