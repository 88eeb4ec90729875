"""The SWORD modules that programs such as Xiphos and BibleTime have installed."""

import os
import re
from contextlib import suppress
from pathlib import Path

from workbench.formats.source import Source
from workbench.model.errors import HexaplaError

# For each kind of Bible module, the record that its index holds for a verse.
DRIVERS = {"ztext": "<IIH", "ztext4": "<III", "rawtext": "<IH", "rawtext4": "<II"}

_SETTING = re.compile(r"^(\w+)[ \t]*=(.*)", re.MULTILINE)


def settings(conf: Source) -> dict[str, str]:
    return {name.lower(): value.strip() for name, value in reversed(_SETTING.findall(conf.content))}


def installed_modules() -> list[tuple[str, Path]]:
    """Each Bible's title, and the file to import it by."""
    found = {}
    for path in (path for folder in _libraries() for path in folder.glob("mods.d/*.conf")):
        with suppress(HexaplaError):  # one damaged module does not hide the others
            about = settings(Source(path))
            if about.get("moddrv", "").lower() in DRIVERS:
                found[path.resolve()] = about.get("description") or path.stem
    return sorted((title, path) for path, title in found.items())


def _libraries() -> list[Path]:
    home = Path.home()
    folders = [home / ".sword", home / "Library/Application Support/Sword"]
    folders += [Path("/usr/share/sword"), Path("/usr/local/share/sword")]
    named = {"SWORD_PATH": "", "APPDATA": "Sword", "ALLUSERSPROFILE": "Application Data/Sword"}
    return folders + [Path(os.environ[name], below) for name, below in named.items() if os.environ.get(name)]
