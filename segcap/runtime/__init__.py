"""Model download, export, cache and device. No framework is loaded until a network is."""

import os
import sys

# OpenVINO and NNCF report usage on import unless their telemetry package cannot be imported.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
