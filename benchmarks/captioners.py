"""The shipped Head 2 beside the language model, each captioning ten segments of a new picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from segcap.benchmarks.stages import keyframe_job
from segcap.benchmarks.timing import Row, compared, side_by_side
from segcap.captioning.captioner import Captioner
from segcap.frame import Frame
from segcap.scene import Keyframe
from segcap.segmentation.segmenter import Segmenter
from segcap.settings import Settings

_SEGMENTS, _PICTURES = 10, 8


def _keyframe(frame: Frame, segmenter: Segmenter) -> Keyframe:
    keyframe = keyframe_job(segmenter)(frame)
    assert keyframe
    return replace(keyframe, segments=keyframe.segments[:_SEGMENTS])


def measure(frames: Sequence[Frame], settings: Settings) -> Iterator[Row]:
    segmenter = Segmenter(settings)
    keyframes = [_keyframe(frame, segmenter) for frame in frames[:: -(-len(frames) // _PICTURES)]]
    small, large = (Captioner(settings.updated({"captioner": name})) for name in ("lstm", "vlm"))
    times = side_by_side(
        {
            "lstm": lambda keyframe: small(keyframe, keyframe.segments),
            "vlm": lambda keyframe: large(keyframe, keyframe.segments),
        },
        keyframes,
    )
    yield compared("ten captions by the shipped Head 2", times["lstm"], "the model", times["vlm"])
