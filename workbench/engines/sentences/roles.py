"""Proposes what kind of paratext each unpaired sentence of a volume is."""

from collections.abc import Sequence

from workbench.engines.arrays import Flags
from workbench.engines.sentences.styles import is_title
from workbench.model.records import Role, Segment

_LONGEST_HEADING = 100  # characters


def propose_roles(target: Sequence[Segment], paratext: Flags, paired: Flags, facing: Flags) -> dict[int, Role]:
    first, last = int(paired.argmax()), len(paired) - 1 - int(paired[::-1].argmax())

    def role(number: int) -> Role:
        content = target[number].content
        if facing[number]:
            return Role.FACING
        if is_title(content) and len(content) <= _LONGEST_HEADING:
            return Role.HEADING
        return Role.FRONT if number < first else Role.BACK if number > last else Role.NOTE

    return {number: role(number) for number in paratext.nonzero()[0].tolist()}
