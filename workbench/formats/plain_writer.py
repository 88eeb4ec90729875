"""A text's main segments, one to a line."""

import re
from typing import TextIO

from workbench.model.progress import Progress
from workbench.model.records import Document, Role

_LINE_ENDS = re.compile(r"[\r\n]+")


def write(document: Document, stream: TextIO, progress: Progress) -> None:
    for segment in document.segments:
        if segment.role is Role.MAIN:
            stream.write(_LINE_ENDS.sub(" ", segment.content) + "\n")
