"""What the actions do that belong to no view."""

from workbench.ui.commands.help import HelpCommands
from workbench.ui.commands.history import HistoryCommands
from workbench.ui.commands.importing import ImportCommands
from workbench.ui.commands.library import LibraryCommands
from workbench.ui.commands.projects import ProjectCommands
from workbench.ui.commands.tools import ToolCommands
from workbench.ui.commands.viewing import ViewingCommands


class Commands(
    ProjectCommands, ImportCommands, ToolCommands, LibraryCommands, HistoryCommands, ViewingCommands, HelpCommands
):
    """Has a method for each action of `ui.actions` that needs no view."""
