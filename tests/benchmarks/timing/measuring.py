"""Runs one step through one door."""

import multiprocessing
import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from .figures import of_process
from .inputs import HEXAPLA, make
from .user import User


def apart(function, *arguments):
    """In a fresh process, so that nothing is left in memory or in a cache."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def by_command(step, project, inputs):
    verb, *arguments = (inputs / word if isinstance(word, Path) else word for word in step.command)
    return {"": of_process([*HEXAPLA, verb, project, *arguments], project.parent)}


def in_window(step, project, inputs):
    user = User(project)
    try:
        step.script(user, *(inputs / name for name in step.inputs))
    finally:
        user.window.jobs.finish()
    return user.figures


def measure(step, door, inputs, size):
    """The figures of each part of the step."""
    source = inputs / f"{step.project}.hexapla"
    inputs.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=inputs) as home:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "HF_HUB_CACHE"):  # no settings, backups or models
            os.environ[name] = f"{home}/{name}"
        for path in (source, *(inputs / name for name in step.inputs)):
            if not path.exists():
                apart(make, path, size)
        project = Path(shutil.copy(source, home))
        if door == "window":
            return apart(in_window, step, project, inputs)
        figures = by_command(step, project, inputs)
        if step.leaves and not source.with_stem(step.leaves).exists():
            project.replace(source.with_stem(step.leaves))
        return figures
