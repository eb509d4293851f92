"""How our time grows with the pixels, and with the segments."""

from collections.abc import Iterator, Sequence

import numpy as np

from segcap.arrays import Array, Size, resize_map
from segcap.benchmarks.frames import VGA, resized
from segcap.benchmarks.stages import keyframe_job, tracked_job
from segcap.benchmarks.timing import Row, side_by_side
from segcap.frame import Frame
from segcap.scene import Segment
from segcap.segmentation.proposal import Proposal
from segcap.segmentation.segmenter import Segmenter
from segcap.settings import Settings

_SIZES = (VGA, (1280, 720), (1920, 1080))
_GRIDS = ((4, 5), (10, 20))
_RUN = 9


def _tiled(grid: tuple[int, int], settings: Settings) -> Segmenter:
    count = grid[0] * grid[1]
    slots = np.arange(1, count + 1, dtype=np.uint8).reshape(grid)

    def propose(_picture: Array, size: Size) -> Proposal:
        return Proposal(resize_map(slots, size), [Segment(0, "chair", True, 1.0, True)] * count)

    return Segmenter(settings.updated({"max_segments": count}), propose)


def measure(frames: Sequence[Frame], settings: Settings) -> Iterator[Row]:
    segmenter = Segmenter(settings)
    base: dict[str, float] = {}
    for size in _SIZES:
        run = [resized(frame, size) for frame in frames[:_RUN]]
        times = side_by_side(
            {
                "a keyframe": keyframe_job(segmenter),
                "a tracked frame": tracked_job(segmenter, run[0]),
            },
            run,
        )
        base = base or times
        for name, time in times.items():
            growth = (
                f"{time / base[name]:.1f}x the time for "
                f"{size[0] * size[1] / (VGA[0] * VGA[1]):.1f}x the pixels"
            )
            yield Row(
                f"{name} at {size[0]}x{size[1]}",
                f"{1000 * time:.1f} ms",
                growth if size != VGA else "",
            )
    run = list(frames[:_RUN])
    few, many = side_by_side(
        {str(grid): tracked_job(_tiled(grid, settings), run[0]) for grid in _GRIDS}, run
    ).values()
    yield Row(
        "a tracked frame of 200 segments",
        f"{1000 * many:.1f} ms",
        f"{many / few:.1f}x the time of 20, for 105x the pairs",
    )
