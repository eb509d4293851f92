"""Export, its cache, and the PyTorch path that CUDA takes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from segcap import Pipeline, Settings
from segcap.captioning.model import WHOLE_PICTURE, VisionLanguageModel, question
from segcap.errors import SetupError
from segcap.runtime import network
from segcap.runtime.hub import model_folder
from segcap.runtime.network import OpenVinoNetwork, TorchNetwork
from segcap.runtime.recipe import Recipe
from segcap.segmentation.weights import REGIONS_FILE, SHIPPED

RECIPE = Recipe("segcap.segmentation.heads:regions", (SHIPPED / REGIONS_FILE,))
EXPORT = """
import sys, pathlib, logging, test_runtime
from segcap.runtime.cache import exported
logging.basicConfig(level="INFO")
exported(test_runtime.RECIPE, False, pathlib.Path(sys.argv[1]))
"""


def test_an_interrupted_export_leaves_nothing_and_two_at_once_export_once(tmp_path):
    def start():
        return subprocess.Popen(
            [sys.executable, "-c", EXPORT, tmp_path],
            cwd=Path(__file__).parent,
            stderr=subprocess.PIPE,
            text=True,
        )

    with start() as doomed:
        while not (children := psutil.Process(doomed.pid).children()):
            time.sleep(0.02)
        for pid in (doomed.pid, children[0].pid):
            os.kill(pid, signal.SIGKILL)
    assert not [p for p in tmp_path.glob("openvino/regions-*") if p.is_dir()]
    logs = [process.communicate()[1] for process in [start(), start()]]
    assert sum("Preparing" in log for log in logs) == 1

    maps = [
        np.random.default_rng(0).normal(size=value.shape).astype(np.float32)
        for value in RECIPE.build().example
    ]
    [exported] = OpenVinoNetwork(
        RECIPE, Settings(precision="fp32", models_dir=str(tmp_path)), fixed_shapes=True
    )(*maps)
    [direct] = TorchNetwork(RECIPE, "cpu")(*maps)
    np.testing.assert_allclose(exported, direct, atol=2e-3)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(SetupError, match="not a model's folder"):
        model_folder(str(tmp_path), None)


def test_the_same_modules_in_pytorch_describe_the_same_scene(pipeline_with, garage, monkeypatch):

    fast = pipeline_with().describe(garage)
    monkeypatch.setattr(network, "OpenVinoNetwork", lambda recipe, *_: TorchNetwork(recipe, "cpu"))
    assert Pipeline().describe(garage).text.split(".")[:2] == fast.text.split(".")[:2]


def test_the_language_model_is_the_same_from_the_compiled_cache(garage, tmp_path, monkeypatch):
    monkeypatch.setattr("segcap.runtime.compiled.user_cache_path", lambda _: tmp_path)
    fresh, cached = (
        model.write(model.see(garage.color), WHOLE_PICTURE, question("What is this?", ""))
        for model in map(VisionLanguageModel, [Settings()] * 2)
    )
    assert fresh == cached
    assert any(file.stat().st_size for file in tmp_path.glob("compiled/*"))
