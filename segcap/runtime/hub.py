"""Finds a model's files: in a folder, in the local cache, or else on the Hugging Face hub."""

import hashlib
from functools import partial
from pathlib import Path

from segcap.errors import SetupError

_FILES = ["*.json", "*.safetensors", "*.txt", "*.jinja"]
_UNUSED = ["*/*", "open_clip*"]  # the same weights, for other libraries
_OLDER_WEIGHTS = "pytorch_model*.bin"  # transformers loads these without running their code
_COMPLETE = ".segcap-complete"
_FINGERPRINT_BYTES = 1 << 20


def model_folder(name: str, models_dir: Path | None) -> Path:
    """The folder that holds model `name`. The network is used only if it is not yet here."""
    if (folder := Path(name).expanduser()).is_dir():
        if not ((folder / "config.json").exists() and _weights(folder)):
            raise SetupError(f"{folder} is not a model's folder: it needs config.json and weights.")
        return folder
    from huggingface_hub import constants

    cache = models_dir / "hub" if models_dir else Path(constants.HF_HUB_CACHE)
    # The hub's own offline look-up would also return a download that was interrupted.
    for marker in sorted(cache.glob(f"models--{name.replace('/', '--')}/snapshots/*/{_COMPLETE}")):
        return marker.parent
    from huggingface_hub import snapshot_download  # a slow import, which a warm start is spared

    download = partial(snapshot_download, name, cache_dir=cache, ignore_patterns=_UNUSED)
    try:
        folder = Path(download(allow_patterns=_FILES))
        if not _weights(folder):
            download(allow_patterns=_OLDER_WEIGHTS)
    except Exception as error:  # the hub client raises its HTTP library's errors as well as its own
        raise SetupError(
            f"The model '{name}' is not a folder and could not be downloaded "
            f"({type(error).__name__}): check its name and the network, or set models_dir."
        ) from error
    (folder / _COMPLETE).touch()
    return folder


def _weights(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.safetensors")) or sorted(folder.glob(_OLDER_WEIGHTS))


def fingerprint(path: Path) -> str:
    """Tells one set of weights from another without reading them whole, wherever they are kept."""
    digest = hashlib.sha256()
    for file in _weights(path) if path.is_dir() else [path]:
        size = file.stat().st_size
        with file.open("rb") as stream:
            for start in range(0, size, max(size // 4, _FINGERPRINT_BYTES)):
                stream.seek(start)
                digest.update(stream.read(_FINGERPRINT_BYTES))
    return digest.hexdigest()
