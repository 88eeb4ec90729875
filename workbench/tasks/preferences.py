"""The preferences that the window and the command line share: the author's name, and where carried models lie."""

import json
from pathlib import Path

from platformdirs import user_config_path

from workbench.model.errors import HexaplaError


def _file() -> Path:
    return user_config_path("hexapla") / "preferences.json"


def _stored() -> dict[str, str]:
    """A damaged file must not stop the work."""
    try:
        return {key: value for key, value in json.loads(_file().read_bytes()).items() if isinstance(value, str)}
    except (OSError, ValueError, AttributeError):
        return {}


def preference(key: str) -> str:
    return _stored().get(key, "")


def set_preference(key: str, value: str) -> None:
    file = _file()
    draft = file.with_suffix(".draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(_stored() | {key: value}, indent=2), encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        raise HexaplaError(f"The preference could not be saved in {file}: {error.strerror}.") from error
