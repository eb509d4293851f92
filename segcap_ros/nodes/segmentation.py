"""Colour and depth in; `segments` for every frame, and `keyframes` as the networks allow."""

import time
from concurrent.futures import Future
from functools import partial

import numpy as np

from segcap.frame import Frame
from segcap.scene import Segmentation
from segcap.segmentation.panoptic import Panoptic
from segcap.segmentation.segmenter import Segmenter
from segcap.segmentation.tracker import Tracker
from segcap.settings import MODEL_SETTINGS, Settings
from segcap_ros.base import SegcapNode
from segcap_ros.camera_input import CameraInput
from segcap_ros.convert import make, to_message
from segcap_ros.health import WARN
from segcap_ros.worker import Worker

_NICENESS = 8
_STARVED_SECONDS = 0.9  # for a keyframe; past it, stale masks do more harm than missing frames
_EASED_PERIOD, _EASED_SECONDS = 0.09, 10.0
_EASED = "The machine cannot keep up, so only about ten frames a second are described."
_SIGHT = {
    "dark": "The picture is dark: is the lens covered?",
    "blank": "The picture is blank: is the lens covered?",
}


class Node(SegcapNode):
    uses = (
        *MODEL_SETTINGS,
        *("quality", "segmenter", "heads", "detector_model", "feature_model", "mask_model"),
        *("camera", "depth_topic", "info_topic", "compressed", "camera_info", "field_of_view"),
        *("depth_scale", "relative_depth", "depth_camera_info", "depth_to_color", "rotation"),
        *("target_frame", "keyframe_interval", "max_segments", "stage", "cast"),
    )

    def configure(self) -> None:
        self._segments = self.output("segcap_ros/Segmentation", "segments")
        self._keyframes = self.output("segcap_ros/Keyframe", "keyframes", latched=True)
        self._state = self.output("std_msgs/String", "camera/state", latched=True)
        # A restarted node numbers its tracks afresh, and old captions must not fit them.
        self._tracker = Tracker(self.settings, first_revision=int(time.time()) % 2**21 << 10)
        self._segmenter: Segmenter | None = None
        self._unanswered: tuple[Segmentation, float] | None = None
        self._last_taken = self._eased_until = 0.0
        self._was_slow = False
        self._camera = CameraInput(self, self._on_frame)
        self._worker = Worker(self, _NICENESS)
        self.load(self._worker, self._load, self._on_loaded)
        self.every(0.25, self._publish_state)

    def apply(self, settings: Settings) -> None:
        self._tracker.settings = settings
        if self._segmenter:
            self._segmenter.settings = settings

    def stop(self) -> None:
        self._camera.close()

    def _load(self) -> Segmenter:
        segmenter = Segmenter(self.settings)
        segmenter(Frame(np.zeros((480, 640, 3), np.uint8)))  # compiles the networks
        return segmenter

    def _on_loaded(self, segmenter: Segmenter) -> None:
        self._segmenter, self._camera.wanted = segmenter, time.monotonic()
        self._start_keyframe()

    def _publish_state(self) -> None:
        if self.settings.play and not self._segmenter:
            self._camera.started = time.monotonic()  # our player waits for the models
        self._state.publish(
            make("std_msgs/String", data=self._camera.state if self._segmenter else "starting")
        )

    def _on_frame(self, frame: Frame, arrival: float) -> None:
        if arrival < min(self._eased_until, self._last_taken + _EASED_PERIOD):
            self.health.dropped += 1
            self.health.report("load", _EASED, WARN, _EASED_SECONDS)
            return
        self._last_taken = arrival
        self._answer()
        self._tracker.advance(frame)
        view = self._tracker.current()
        self._unanswered = view, arrival
        # A frame with no keyframe yet waits for it, but only until the next frame comes.
        if view.sight != "looking":
            self._answer()
        if not self.settings.stage:  # where a blackout is part of the play
            self.health.report("sight", _SIGHT.get(view.sight, ""), WARN)
        self._start_keyframe()

    def _answer(self) -> None:
        if self._unanswered:
            (view, arrival), self._unanswered = self._unanswered, None
            self._segments.publish(to_message(view))
            self.health.done(arrival)

    def _start_keyframe(self) -> None:
        if self._segmenter and self.is_active and self._tracker.wants_keyframe:
            done = partial(self._on_keyframe, time.monotonic())
            self._worker.submit(partial(self._segmenter, self._tracker.hold()), done)

    def _on_keyframe(self, started: float, found: Future[Panoptic]) -> None:
        # One slow keyframe may only have had its networks compiled.
        was_slow, self._was_slow = self._was_slow, time.monotonic() - started > _STARVED_SECONDS
        if was_slow and self._was_slow:
            self._eased_until = time.monotonic() + _EASED_SECONDS
        keyframe = self._tracker.absorb(None if found.exception() else found.result())
        found.result()  # a failure is reported only now that the tracker is free to try again
        if keyframe and self.is_active:
            if self._unanswered:
                self._unanswered = self._tracker.current(), self._unanswered[1]
                self._answer()
            self._keyframes.publish(to_message(keyframe))
        self._start_keyframe()
