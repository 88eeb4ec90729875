"""What the window remembers between sittings. None of it is in the project file."""

import json
from pathlib import Path
from typing import Any

from platformdirs import user_config_path, user_data_path, user_documents_path
from PySide6.QtCore import QSettings

_MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(str(user_config_path("hexapla") / "window.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any = None) -> Any:
    # JSON keeps the types, and 62-bit ids, that an INI file would lose.
    try:
        return json.loads(_store().value(key))
    except (TypeError, ValueError):  # unset, or damaged
        return default


def remember(key: str, value: object) -> None:
    _store().setValue(key, json.dumps(value))


def recent_projects() -> list[Path]:
    return [path for path in map(Path, recall("recent", [])) if path.is_file()]


def is_out_of_sight(path: Path) -> bool:
    """In our own data folder, as the sample is, where the user would not find a file again."""
    return path.resolve().is_relative_to(user_data_path("hexapla").resolve())


def project_folder() -> Path:
    """Where a project is looked for, or made."""
    folders = (*(project.parent for project in recent_projects()), user_documents_path())
    return next((folder for folder in folders if folder.is_dir() and not is_out_of_sight(folder)), Path.home())


def last_folder() -> Path:
    """Where a file to import or merge is looked for."""
    folder = recall("folder")
    return Path(folder) if folder and Path(folder).is_dir() else project_folder()


def add_recent_project(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_projects()])
    remember("recent", [str(recent) for recent in paths][:_MOST_RECENT])
