"""A network compiled for this CPU. It is kept on disk, since compiling is most of a start.

OpenVINO's own cache will not do: it writes in place, and some networks, such as the language
model's decoder, come back from it giving other numbers.
"""

import hashlib
import logging
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import openvino as ov
from platformdirs import user_cache_path

from segcap.arrays import Array

_log = logging.getLogger(__name__)
Shapes = tuple[tuple[int, ...], ...]


class Compiled:
    """With no `shapes`, the network takes inputs of any size."""

    def __init__(
        self, export: Path, shapes: Shapes, options: Mapping[str, Any], threads: int
    ) -> None:
        self._core, self._options = ov.Core(), {**options, "INFERENCE_NUM_THREADS": threads}
        traits = ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")
        cpu = [self._core.get_property("CPU", trait) for trait in traits]
        key = hashlib.sha256(repr((ov.__version__, cpu, shapes, options)).encode()).hexdigest()
        self._file = user_cache_path("segcap") / "compiled" / f"{export.parent.name}-{key[:12]}"
        self._is_new = not self._file.exists()
        if self._is_new or not self._file.stat().st_size:
            source = self._core.read_model(export)
            if shapes:
                source.reshape({index: list(shape) for index, shape in enumerate(shapes)})
            self._model = self._core.compile_model(source, "CPU", self._options)
        else:
            # The model reads its weights from this for as long as it lives.
            self._mapped = ov.Tensor(np.memmap(self._file, np.uint8, "c"), shared_memory=True)
            self._model = self._core.import_model(self._mapped, "CPU", self._options)
        self._request = self._model.create_infer_request()

    def __call__(self, inputs: Sequence[Array]) -> list[Array]:
        outputs = list(self._request.infer(inputs, share_inputs=True, share_outputs=True).values())
        if self._is_new:
            self._is_new = False
            self._keep(inputs, outputs)
        return outputs

    def _keep(self, inputs: Sequence[Array], outputs: Sequence[Array]) -> None:
        """An empty file stands for a network that does not come back the same."""
        packed = self._model.export_model()
        packed.seek(0)
        again = self._core.import_model(packed, "CPU", self._options)(inputs).values()
        is_faithful = all(map(np.array_equal, again, outputs))
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._file.parent) as scratch:
                with (partial := Path(scratch, "partial")).open("wb") as stream:
                    stream.write(packed.getbuffer() if is_faithful else b"")
                    stream.flush()
                    os.fsync(stream.fileno())  # a robot's power is often just cut
                partial.replace(self._file)
        except OSError as error:
            _log.warning("Starts will be slow: %s cannot be written (%s).", self._file, error)
