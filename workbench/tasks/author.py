"""Who is deciding."""

import getpass

from workbench.tasks.preferences import preference, set_preference


def current_author() -> str:
    """Never empty, since an empty author marks an engine's proposal."""
    return chosen_author() or login_name()


def chosen_author() -> str:
    return preference("author")


def choose_author(name: str) -> None:
    set_preference("author", " ".join(name.split()))


def login_name() -> str:
    try:
        return getpass.getuser() or "user"
    except (ImportError, KeyError, OSError):
        return "user"
