"""`scene` in; `utterances` and `description` out; the `describe` and `hush` services."""

import time
from typing import Any, get_args

from std_srvs.srv import Trigger

from segcap.messages import from_message
from segcap.narration.narrator import CameraState, Narrator
from segcap.scene import Scene
from segcap.settings import WORDING_SETTINGS, Settings
from segcap_ros.base import SegcapNode, qos
from segcap_ros.convert import make, to_message, unpack
from segcap_ros.health import WARN

_TICK = 0.1
_SPEECH_STARTS_WITHIN = 1.0


class Node(SegcapNode):
    uses = (*WORDING_SETTINGS, "captions")

    def configure(self) -> None:
        self._narrator = Narrator(self.settings, time.monotonic())
        self._utterances = self.output("segcap_ros/Utterance", "utterances")
        self._description = self.output("std_msgs/String", "description", latched=True)
        self._alive = self.output("std_msgs/Empty", "narrator/alive")
        self._newest: tuple[bytes, float] | None = None
        self._text, self._speaking_until = "", 0.0
        # Most frames fall between two ticks, and are never unpacked.
        self.listen("segcap_ros/Scene", "scene", self._on_scene, qos(1), raw=True)
        self.listen("std_msgs/String", "camera/state", self._on_camera)
        self.listen("std_msgs/Bool", "speech/state", self._on_speech)
        self.serve(Trigger, "describe", self._describe)
        self.serve(Trigger, "hush", self._hush)
        self.every(_TICK, self._tick)
        self.every(0.25, lambda: self._alive.publish(make("std_msgs/Empty")))

    def apply(self, settings: Settings) -> None:
        self._narrator.settings = settings

    def _on_scene(self, packed: bytes) -> None:
        self._newest = packed, time.monotonic()

    def _on_camera(self, state: Any) -> None:
        if state.data in get_args(CameraState):
            self._narrator.set_camera(state.data, time.monotonic())

    def _on_speech(self, busy: Any) -> None:
        # A speech node that dies while busy must not keep us quiet for good.
        self._speaking_until = time.monotonic() + _SPEECH_STARTS_WITHIN if busy.data else 0.0

    def _describe(self, _request: Any, response: Any) -> Any:
        if self.is_active:
            self._narrator.describe()
        response.success, response.message = self.is_active, self._narrator.description
        return response

    def _hush(self, _request: Any, response: Any) -> Any:
        self._utterances.publish(to_message(self._narrator.hush()))
        response.success = True
        return response

    def _tick(self) -> None:
        now = time.monotonic()
        if self._newest:
            (packed, arrival), self._newest = self._newest, None
            self._narrator.observe(from_message(unpack(packed, "segcap_ros/Scene"), Scene), arrival)
            self.health.done(arrival)
        if utterance := self._narrator.step(now, is_speaking=now < self._speaking_until):
            self._speaking_until = now + _SPEECH_STARTS_WITHIN
            self._utterances.publish(to_message(utterance))
        if (text := self._narrator.description) != self._text:
            self._text = text
            self._description.publish(make("std_msgs/String", data=text))
        self.health.report("scene", text if self._narrator.fault else "", WARN, logged=False)
