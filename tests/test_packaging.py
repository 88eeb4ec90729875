import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def test_every_folder_of_code_is_listed_as_a_package():
    folders = {".".join(file.parent.relative_to(ROOT).parts) for file in (ROOT / "workbench").rglob("*.py")}
    assert set(PYPROJECT["tool"]["setuptools"]["packages"]) == folders | {"workbench.docs", "workbench.resources"}


def test_the_packaging_folder_does_not_hide_the_packaging_library():
    assert not (ROOT / "packaging" / "__init__.py").exists()


def test_every_dependency_is_pinned_to_a_version_that_any_platform_can_install():
    lines = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = PYPROJECT["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"], "torch"]
    assert {canonicalize_name(Requirement(line).name) for line in wanted} <= set(map(canonicalize_name, pins))
    assert not [version for version in pins.values() if "+" in version]
