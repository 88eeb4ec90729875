import json
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import pytest

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.tasks.models import download_model, find_model

MODULES = [{"path": "1_Pooling", "type": "models.Pooling"}, {"path": "2_Dense", "type": "models.Dense"}]
NEEDED = {
    "config.json": "{}",
    "modules.json": json.dumps(MODULES),
    "tokenizer.json": "{}",
    "1_Pooling/config.json": "{}",
    "2_Dense/model.safetensors": "weights",
    "model.safetensors": "weights",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


@pytest.fixture
def hub(monkeypatch):
    """Stands in for the hub's client, with files of 2 MB each. Gives the files on offer."""
    files = NEEDED | {"pytorch_model.bin": "pickle", "onnx/config.json": "{}", "custom.py": "code"}

    def model_info(self, name, **options):
        return SimpleNamespace(siblings=[SimpleNamespace(rfilename=file) for file in files])

    def download(name, filename, cache_dir, tqdm_class):
        with tqdm_class(total=2_000_000, initial=0, desc=filename) as bar:
            bar.update(1_000_000)
            bar.update(1_000_000)
        repository = Path(cache_dir) / f"models--{name.replace('/', '--')}"
        write(repository, {"refs/main": "abc", f"snapshots/abc/{filename}": files[filename]})

    monkeypatch.setattr(huggingface_hub.HfApi, "model_info", model_info)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda url, timeout: SimpleNamespace(size=2_000_000))
    return files


@pytest.mark.parametrize("missing", [None, *sorted(NEEDED.keys() - {"modules.json"})])
def test_a_folder_is_a_model_only_when_complete(tmp_path, missing):
    write(tmp_path / "model", {name: content for name, content in NEEDED.items() if name != missing})
    assert (find_model(str(tmp_path / "model")) is None) == bool(missing)


def test_a_download_takes_no_pickle_or_code_and_is_found_afterwards(hub):
    stages = []
    assert find_model("some/model") is None
    model = download_model("some/model", Progress(lambda stage, fraction: stages.append((stage, fraction))))
    assert model == find_model("some/model")
    assert {file.relative_to(model.folder).as_posix() for file in model.folder.rglob("*.*")} == set(NEEDED)
    assert stages[-1] == ("Downloading some/model: 12 of 12 MB", 1)


def test_a_cancelled_download_is_not_taken_for_a_model(hub):
    fractions = [0]
    progress = Progress(lambda stage, fraction: fractions.append(fraction), lambda: fractions[-1] > 0.9)
    with pytest.raises(Cancelled):
        download_model("some/model", progress)
    assert find_model("some/model") is None


def test_a_model_with_pickled_weights_only_is_refused(hub):
    del hub["model.safetensors"]
    with pytest.raises(HexaplaError, match="safetensors"):
        download_model("some/model")
