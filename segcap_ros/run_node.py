#!/usr/bin/env python3
"""Runs one node. It is installed once under each node's name; run by path, the name comes first."""

import importlib
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # Per-frame work is too small to share out, and idle helper threads spin on the networks' cores.
    for library in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ[library] = "1"
    script = Path(sys.argv[0])
    name = sys.argv.pop(1) if script.suffix == ".py" else script.name
    from segcap_ros.spinning import spin

    spin(importlib.import_module(f"segcap_ros.nodes.{name}").Node, name)
