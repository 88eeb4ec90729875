# PyInstaller's recipe for a folder that runs without Python. See docs/installing.md.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from workbench import __version__

ROOT = Path(SPECPATH).parent
MACOS = sys.platform == "darwin"

# The layout of the wheel. PyInstaller cannot follow the mapping of these folders in pyproject.toml.
own_files = [
    (file, "workbench" / file.parent.relative_to(ROOT))
    for file in [*ROOT.glob("resources/**/*"), *ROOT.glob("docs/**/*"), ROOT / "README.md", ROOT / "LICENSE"]
    if file.is_file() and "__pycache__" not in file.parts
]

analysis = Analysis(
    [str(ROOT / "packaging" / "launch.py")],
    pathex=[str(ROOT)],
    # Readers, writers and the parts of a model are imported by name.
    hiddenimports=[*collect_submodules("workbench"), *collect_submodules("sentence_transformers")],
    datas=[
        *own_files,
        *collect_data_files("anyascii", include_py_files=True),
        *collect_data_files("usfmtc", include_py_files=True),  # it is looked up, but never imported
        *collect_data_files("HanTa"),
        *collect_data_files("kernels"),  # transformers imports it
        *copy_metadata("sentence-transformers", recursive=True),
    ],
    excludes=["hypothesis", "mypy", "pytest", "readline", "tkinter"],  # readline is under the GPL
    module_collection_mode={
        "workbench.engines": "py",  # without source files, numba's cache would depend on the working folder
        "sentence_transformers": "pyz+py",
    },
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="hexapla",
    console=not MACOS,
    hide_console="hide-early" if sys.platform == "win32" else None,  # a terminal keeps its output
    upx=False,
)
contents = [
    entry
    for entry in [*analysis.binaries, *analysis.datas]
    if not Path(entry[0]).as_posix().startswith(("torch/test/", "torch/bin/test_"))  # torch's own test programs
]
folder = COLLECT(program, contents, name="hexapla", upx=False)
if MACOS:
    BUNDLE(folder, name="Hexapla.app", version=__version__)
