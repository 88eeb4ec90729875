"""Finds a language model on disk, or downloads it. The download is Hexapla's only use of the network."""

import json
import os
import shutil
import tempfile
from pathlib import Path, PurePosixPath

from workbench.engines.model_files import FASTTEXT_ENDINGS, GLOTLID, LABSE, Model
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.tasks.preferences import preference, set_preference

DEFAULT_MODEL = LABSE
DEFAULT_MODEL_BYTES = 1_901_000_000

_WEIGHTS = ("model.safetensors", "model.safetensors.index.json")
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model", "spiece.model")
# Pickled weights can run code when loaded, so they are never fetched.
_FETCHED_ENDINGS = (".json", ".txt", ".model", ".safetensors")
_OTHER_RUNTIMES = ("onnx", "openvino")
_FASTTEXT_FILES = {GLOTLID: "model_v3.bin"}  # the version that Lendvai et al. used
_WAIT_SECONDS = 10


def find_model(name_or_folder: str = DEFAULT_MODEL) -> Model | None:
    """A complete model at that path, or adopted or cached under that name. Uses no network."""
    adopted = preference(f"model {name_or_folder}")
    for place in filter(None, (adopted, name_or_folder)):
        if model := _model_at(Path(place).expanduser()):
            return model
    return cached_model(name_or_folder)


def adopt_model(name: str, place: Path) -> None:
    """From now on, this copy stands for the model of that name."""
    if (inner := place / PurePosixPath(name).name).is_dir():  # chosen is the folder that it was copied into
        place = inner
    if not _model_at(place):
        raise HexaplaError(f"“{place.name}” does not hold a complete model: configuration, tokenizer and weights.")
    set_preference(f"model {name}", str(place.absolute()))


def copy_model(model: Model, into: Path, progress: Progress = SILENT) -> Path:
    """Plain files in place of the cache's links, to carry to another computer."""
    copy = into / (model.folder.name if model.is_fasttext else PurePosixPath(model.name).name)
    if copy.exists():
        raise HexaplaError(f"{copy} exists already. Choose another folder.")
    sources = [model.folder] if model.is_fasttext else [file for file in model.folder.rglob("*") if file.is_file()]
    try:
        with tempfile.TemporaryDirectory(dir=into) as scratch:  # so that half a copy is never left behind
            draft = Path(scratch) / copy.name
            for done, source in enumerate(sources):
                progress.step(f"Copying {source.name}", done / len(sources))
                target = draft / source.relative_to(model.folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)
            draft.rename(copy)
    except OSError as error:
        raise HexaplaError(f"The model could not be copied into {into}: {error.strerror}.") from error
    return copy


def _model_at(folder: Path) -> Model | None:
    if folder.is_file() and folder.suffix.lower() in FASTTEXT_ENDINGS:
        return Model(folder.name, folder.absolute())
    if folder.is_dir():
        folder = folder.resolve()
        return Model(folder.name, folder) if _is_complete(folder) else None
    return None


def cached_model(name: str) -> Model | None:
    """For a name that a project records: a stranger's must not lead to a folder."""
    repository = _cache() / f"models--{name.replace('/', '--')}"
    revision = repository / "refs" / "main"
    if not revision.is_file():
        return None
    folder = repository / "snapshots" / revision.read_text().strip()
    if file := _FASTTEXT_FILES.get(name):
        return Model(name, folder / file) if (folder / file).is_file() else None
    return Model(name, folder) if _is_complete(folder) else None


def download_model(name: str = DEFAULT_MODEL, progress: Progress = SILENT) -> Model:
    from huggingface_hub import HfApi, constants, errors
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # a transfer by Xet cannot be cancelled from its progress report
    if name in _FASTTEXT_FILES:
        from workbench.engines.fasttext_vectors import require_fasttext

        require_fasttext()  # before a download that would be of no use
    progress.step("Contacting Hugging Face")
    try:
        listed = HfApi().model_info(name, timeout=_WAIT_SECONDS).siblings or []
        _fetch(name, _wanted_files(name, [file.rfilename for file in listed]), progress)
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise HexaplaError(f"There is no public model named {name}.") from error
    except (OSError, httpx.HTTPError) as error:
        on_disk = isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError)
        cause = f"saving it in {_cache()} failed ({error})" if on_disk else "huggingface.co could not be reached"
        raise HexaplaError(f"The model {name} was not downloaded, because {cause}.") from error
    model = find_model(name)
    if not model:
        raise HexaplaError(f"{name} is not a model that can compare sentences.")
    return model


def _wanted_files(name: str, listed: list[str]) -> list[str]:
    if name in _FASTTEXT_FILES:
        return [_FASTTEXT_FILES[name]]
    if not any(weights in listed for weights in _WEIGHTS):
        raise HexaplaError(f"The model {name} has no weights in the safetensors format.")
    return list(filter(_is_needed, listed))


def _fetch(name: str, files: list[str], progress: Progress) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    sizes = {}
    for filename in files:  # a mirror's listing may leave the sizes out
        progress.step(f"Measuring {name}")
        sizes[filename] = get_hf_file_metadata(hf_hub_url(name, filename), timeout=_WAIT_SECONDS).size or 0
    total, finished = sum(sizes.values()) or 1, 0

    def report(received: float) -> None:
        done = min(finished + received, total)
        progress.step(f"Downloading {name}: {done / 1e6:,.0f} of {total / 1e6:,.0f} MB", done / total)

    class Bar(tqdm):
        def __init__(self, *, initial: int = 0, **_: object) -> None:
            super().__init__(disable=True, initial=initial)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(self.n)

    # The weights come last, so that an interrupted download never looks complete.
    for filename in sorted(sizes, key=lambda filename: (filename in _WEIGHTS, sizes[filename])):
        report(0)
        hf_hub_download(name, filename, cache_dir=_cache(), tqdm_class=Bar)
        finished += sizes[filename]


def _cache() -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(os.environ.get("HF_HUB_CACHE") or HF_HUB_CACHE).expanduser()


def _is_needed(filename: str) -> bool:
    return filename.endswith(_FETCHED_ENDINGS) and PurePosixPath(filename).parts[0] not in _OTHER_RUNTIMES


def _is_complete(folder: Path) -> bool:
    def holds(place: Path, *names: str) -> bool:
        return any((place / name).is_file() for name in names)

    weights = (*_WEIGHTS, "pytorch_model.bin")
    if not (holds(folder, "config.json") and holds(folder, *weights) and holds(folder, *_VOCABULARIES)):
        return False
    try:
        modules = json.loads((folder / "modules.json").read_bytes()) if holds(folder, "modules.json") else []
        needs = {"Pooling": ("config.json",), "Dense": weights}
        return all(
            holds(folder / module["path"], *names)
            for module in modules
            for kind, names in needs.items()
            if module["type"].endswith(kind)
        )
    except (ValueError, KeyError, TypeError):
        return False
