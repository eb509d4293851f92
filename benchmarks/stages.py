"""Our own per-frame jobs, in the form in which they are timed."""

from collections.abc import Callable

from segcap.frame import Frame
from segcap.geometry.directions import Locator
from segcap.geometry.relations import relate
from segcap.scene import Keyframe
from segcap.segmentation.segmenter import Segmenter
from segcap.segmentation.tracker import Tracker


def keyframe_job(segmenter: Segmenter) -> Callable[[Frame], Keyframe | None]:
    """The networks, the merge, and the matching to tracks."""
    tracker = Tracker(segmenter.settings)

    def run(frame: Frame) -> Keyframe | None:
        tracker.advance(frame)
        return tracker.absorb(segmenter(tracker.hold()))

    return run


def tracked_job(segmenter: Segmenter, first: Frame) -> Callable[[Frame], object]:
    """Flow, masks, boxes and relations, for the frames that follow `first`."""
    tracker = Tracker(segmenter.settings)
    locator = Locator(segmenter.settings)
    found = segmenter(first)

    def run(frame: Frame) -> object:
        tracker.advance(frame)
        if frame is first:
            tracker.hold()
            tracker.absorb(found)
        return relate(locator.step(tracker.current()))

    return run
