"""Times several jobs in turn, so that a change in the machine's load falls on all alike."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

_Input = TypeVar("_Input")


@dataclass(frozen=True)
class Row:
    measure: str
    value: str
    against: str = ""


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def side_by_side(
    jobs: Mapping[str, Callable[[_Input], object]], inputs: Sequence[_Input], rounds: int = 2
) -> dict[str, float]:
    """Each job's median seconds for an input. A turn's first call only warms it up."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            job(inputs[0])
            times[name] += [seconds(lambda job=job, each=each: job(each)) for each in inputs]  # type: ignore[misc]
    return {name: statistics.median(values) for name, values in times.items()}


def compared(measure: str, ours: float, name: str, theirs: float) -> Row:
    return Row(
        measure, f"{1000 * ours:.1f} ms", f"{name}: {1000 * theirs:.1f} ms, {theirs / ours:.1f}x"
    )
