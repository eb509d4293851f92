"""Runs a subcommand. Results go to stdout; progress and faults go to stderr."""

import importlib
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence

from segcap.cli.options import settings_of
from segcap.cli.parser import parser
from segcap.cli.reporting import BAD_INPUT, report
from segcap.errors import SegcapError, SetupError

_NO_ROS = (
    "This command needs ROS 2, which is not installed here (pip has it for Linux on x86_64; "
    "elsewhere, build with colcon). `segcap describe` works without it."
)
_EXTRAS = ("eval", "bench", "train")


def _run(argv: Sequence[str] | None) -> int:
    arguments = parser().parse_args(argv)
    settings = settings_of(arguments)
    try:
        status: int = importlib.import_module(f"segcap.cli.{arguments.command}").run(
            arguments, settings
        )
    except ModuleNotFoundError as error:
        if str(error.name).startswith(("rclpy", "segcap_ros")):
            raise SetupError(_NO_ROS) from error
        if arguments.command not in _EXTRAS:
            raise
        raise SetupError(
            f'{error.name} is not installed: run `pip install ".[{arguments.command}]"` in '
            "segcap's folder."
        ) from error
    return status


def main(argv: Sequence[str] | None = None) -> int:
    # Our matrices are small, and BLAS's idle threads spin on the cores that the networks need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a robot's locale may have no Hindi
    logging.basicConfig(format="%(message)s")
    logging.getLogger("segcap").setLevel(logging.INFO)
    for stop in (signal.SIGINT, signal.SIGTERM):  # a script's background job starts deaf to SIGINT
        signal.signal(stop, signal.default_int_handler)
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # Or the last flush fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (SegcapError, OSError) as error:
        report(error)
        return BAD_INPUT
