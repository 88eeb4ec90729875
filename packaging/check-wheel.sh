#!/usr/bin/env bash
# Installs the committed tree from its git URL, outside the checkout, then builds the sample and opens the window on it.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
python="$checkout/.venv/bin/python"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$python" -m pip install --quiet --disable-pip-version-check --no-deps --target installed "git+file://$checkout"
export PYTHONPATH="$scratch/installed" QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME="$scratch" XDG_DATA_HOME="$scratch"
"$python" installed/bin/hexapla sample sample.hexapla
"$python" - <<'PYTHON'
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QFontDatabase

from workbench.ui.app import start

for package in ("workbench", "workbench.resources"):
    assert Path(str(files(package))).resolve().is_relative_to(Path("installed").resolve()), package
window = start(Path("sample.hexapla"))
assert window.view, "the sample did not open"
assert any("Noto Sans Glagolitic" in QFontDatabase.applicationFontFamilies(font) for font in range(10)), "no fonts"
window.close()
print("The installed wheel builds the sample and opens it.")
PYTHON
