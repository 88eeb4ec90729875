"""Who is deciding."""

import getpass


def current_author() -> str:
    """The login name. Never empty, since an empty author marks an engine's proposal."""
    try:
        return getpass.getuser() or "user"
    except (ImportError, KeyError, OSError):
        return "user"
