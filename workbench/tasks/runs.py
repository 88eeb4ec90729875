"""What all runs of an engine have in common."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from workbench import __version__
from workbench.engines.model_files import Model
from workbench.model.errors import HexaplaError
from workbench.model.records import Result, ResultKind
from workbench.project.embedding_cache import EmbeddingCache
from workbench.project.queries import Queries

if TYPE_CHECKING:
    from workbench.engines.encoder import Encoder


def check_method(method: str, methods: Collection[str]) -> None:
    if method not in methods:
        raise HexaplaError(f"There is no method “{method}”. Choose from: {', '.join(methods)}.")


def result_to_run(queries: Queries, name: str, kind: ResultKind, texts: tuple[int, ...]) -> tuple[Result, bool]:
    """The result of that name, which is to be run again, or a new one; and whether it is new."""
    holder = queries.named(name)
    if holder is None:
        return Result(name, kind, texts), True
    if isinstance(holder, Result) and (holder.kind, holder.texts) == (kind, texts):
        return holder, False
    raise HexaplaError(
        f"The name “{holder.name}” is taken, and not by the same kind of work on these texts. Choose another."
    )


def stamped(queries: Queries, result: Result, is_new: bool, model: Model | None, notice: str) -> Result:
    """The record of a finished run. Fails if the result, or one of its texts, was deleted meanwhile."""
    for text in result.texts:
        queries.text(text)
    name = queries.free_name(result.name) if is_new else queries.result(result.id).name
    made = datetime.now(UTC).isoformat(timespec="seconds")
    return replace(
        result, name=name, model=model.name if model else "", version=__version__, created=made, notice=notice
    )


def encoder_for(model: Model | None) -> "Encoder | None":
    if model is None:
        return None
    from workbench.engines.encoder import Encoder

    return Encoder(model, EmbeddingCache())
