"""The folder of exported networks. An entry appears whole or not at all."""

import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from segcap.errors import SetupError
from segcap.runtime.recipe import Recipe

_log = logging.getLogger(__name__)


def exported(recipe: Recipe, int8: bool, models_dir: Path | None) -> Path:
    """The OpenVINO model for `recipe`, exported now if no process has done so before."""
    root = (models_dir or user_cache_path("segcap")) / "openvino"
    precision = "int8" if int8 else "float"
    entry = root / f"{recipe.name}-{precision}-{recipe.key()}"
    if not entry.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{entry}.lock"):
            if not entry.is_dir():
                _export(recipe, precision, entry)
    return entry / "model.xml"


def _export(recipe: Recipe, precision: str, entry: Path) -> None:
    _log.info("Preparing the %s network for this CPU. This happens once.", recipe.name)
    partial = entry.with_name(f"partial-{entry.name}")
    shutil.rmtree(partial, ignore_errors=True)  # what an interrupted export left
    partial.mkdir()
    target = partial / "model.xml"
    arguments = [os.getpid(), target, precision, recipe.builder, *recipe.weights]
    done = subprocess.run(
        [sys.executable, "-m", "segcap.runtime.export", *map(str, arguments)],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        _log.debug("%s", done.stderr)
        cause = (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]
        raise SetupError(f"The {recipe.name} network could not be exported: {cause}")
    partial.rename(entry)
