"""Exports a network to OpenVINO. It runs as a process of its own, whose memory is given back."""

import logging
import os
import sys
import threading
import time
import warnings
from pathlib import Path

import nncf
import openvino as ov
import torch

from segcap.errors import SetupError
from segcap.runtime.recipe import Recipe

# NNCF's default of 0.95 leaves DINOv2's features at a cosine of 0.96 to fp32; this gives 0.99.
_SMOOTHING = 0.6


def export(recipe: Recipe, int8: bool, target: Path) -> None:
    blueprint = recipe.build()
    with torch.no_grad():
        model = ov.convert_model(
            blueprint.module.eval(),
            example_input=tuple(torch.from_numpy(value) for value in blueprint.example),
            input=[ov.PartialShape(list(shape)) for shape in blueprint.shapes],
        )
    ignored = nncf.IgnoredScope(patterns=list(blueprint.keep_float), validate=False)
    if int8 and blueprint.int8 == "weights":
        mode = nncf.CompressWeightsMode.INT8_ASYM
        model = nncf.compress_weights(model, mode=mode, ignored_scope=ignored)
    elif int8 and blueprint.int8 == "all" and blueprint.calibration:
        samples = list(blueprint.calibration())
        model = nncf.quantize(
            model,
            nncf.Dataset(samples),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            model_type=None if blueprint.is_convolutional else nncf.ModelType.TRANSFORMER,
            ignored_scope=ignored,
            advanced_parameters=nncf.AdvancedQuantizationParameters(
                smooth_quant_alphas=nncf.AdvancedSmoothQuantParameters(matmul=_SMOOTHING)
            ),
        )
    ov.save_model(model, target, compress_to_fp16=False)


def _end_with(parent: int) -> None:
    """Once the parent is gone its lock is too, and another export may take our place."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with, args=(int(sys.argv.pop(1)),), daemon=True).start()
    warnings.simplefilter("ignore")
    nncf.set_log_level(logging.ERROR)
    path, precision, builder, *weights = sys.argv[1:]
    try:
        export(Recipe(builder, tuple(map(Path, weights))), precision == "int8", Path(path))
    except SetupError as error:
        sys.exit(str(error))
