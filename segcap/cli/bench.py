"""`segcap bench`: a Markdown table of timings, each beside its baseline from the same run."""

import argparse
import importlib

from segcap.benchmarks import frames
from segcap.settings import Settings

# The graph goes first, before any baseline has left busy threads or memory behind.
_PARTS = {
    "graph": "graph",
    "scaling": "scaling",
    "captioners": "captioners",
    "peer": "against_peer",
    "stock": "against_stock",
}


def run(arguments: argparse.Namespace, settings: Settings) -> int:
    timed = frames.load(arguments.input, settings)
    print("| measure | segcap | beside |\n|---|---|---|")
    for part, module in _PARTS.items():
        if part in (arguments.only or _PARTS):
            benchmark = importlib.import_module(f"segcap.benchmarks.{module}")
            for row in benchmark.measure(timed, settings):
                print(f"| {row.measure} | {row.value} | {row.against} |", flush=True)
    return 0
