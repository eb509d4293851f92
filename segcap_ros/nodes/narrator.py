"""`scene`, `dialogue`, `commands` and `answers` in; `utterances` and `description` out."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from rclpy.parameter import Parameter
from rclpy.qos import qos_profile_sensor_data
from std_srvs.srv import Trigger

from segcap.cast import read_cast
from segcap.messages import from_message
from segcap.narration.faults import CameraState
from segcap.narration.gaps import GapForecast
from segcap.narration.narrator import Narrator
from segcap.scene import Scene
from segcap.settings import LISTENER_SETTINGS, Settings
from segcap_ros.base import SegcapNode, qos
from segcap_ros.convert import make, to_message, unpack
from segcap_ros.health import WARN

_TICK = 0.1
_SPEECH_STARTS_WITHIN = 1.0
_MICROPHONE_STARTS_WITHIN = 10.0
_NEXT_DETAIL = {"brief": "normal", "normal": "full", "full": "brief"}


class Node(SegcapNode):
    uses = (*LISTENER_SETTINGS, "captions", "stage", "cast")

    def configure(self) -> None:
        read_cast(self.settings.cast)  # a bad file is refused now, and not at the first words
        self._narrator, self._gaps = Narrator(self.settings, time.monotonic()), GapForecast()
        self._microphone_due = 0.0
        if self.settings.microphone:  # until it says otherwise, an actor may be speaking
            self._gaps.hear(True, time.monotonic())
            self._microphone_due = time.monotonic() + _MICROPHONE_STARTS_WITHIN
        self._utterances = self.output("segcap_ros/Utterance", "utterances")
        self._description = self.output("std_msgs/String", "description", latched=True)
        self._alive = self.output("std_msgs/Empty", "narrator/alive")
        self._newest: tuple[bytes, float] | None = None
        self._text, self._speaking_until, self._has_begun = "", 0.0, False
        self._commands: dict[str, Callable[[], None]] = {
            "describe": self._narrator.describe,
            "hush": lambda: self._utterances.publish(to_message(self._narrator.hush())),
            "pause": self._narrator.pause,
            "repeat": self._narrator.repeat,
            "missed": self._narrator.tell_missed,
            "detail": self._next_detail,
        }
        for name in self._commands:
            self.serve(Trigger, name, partial(self._serve, name))
        self._commands["talk"] = self._commands["hush"]  # or the microphone would hear us
        self._commands["ready"] = partial(self._narrator.remark, "ready")
        # Most frames fall between two ticks, and are never unpacked.
        self.listen("segcap_ros/Scene", "scene", self._on_scene, qos(1), raw=True)
        self.listen("std_msgs/String", "camera/state", self._on_camera)
        self.listen("std_msgs/Bool", "speech/state", self._on_speech)
        self.listen("std_msgs/Bool", "dialogue", self._on_dialogue, qos_profile_sensor_data)
        self.listen("std_msgs/String", "commands", lambda command: self._do(command.data))
        self.listen("std_msgs/String", "answers", self._on_answer)
        self.every(_TICK, self._tick)
        self.every(0.25, self._keep_alive)

    def apply(self, settings: Settings) -> None:
        self._narrator.settings = settings

    def _keep_alive(self) -> None:
        self._alive.publish(make("std_msgs/Empty"))
        is_unfed = not self.count_publishers(self.resolve_topic_name("dialogue"))
        if is_unfed and time.monotonic() > self._microphone_due:
            self._gaps.deafen()

    def _on_scene(self, packed: bytes) -> None:
        self._newest = packed, time.monotonic()

    def _on_camera(self, state: Any) -> None:
        if state.data in get_args(CameraState):
            self._narrator.faults.set_camera(state.data, time.monotonic())

    def _on_dialogue(self, heard: Any) -> None:
        self._gaps.hear(heard.data, time.monotonic())
        if heard.data and self._speaking_until:
            self._speak()

    def _on_speech(self, busy: Any) -> None:
        # A speech node that dies while busy must not keep us quiet for good.
        if busy.data:
            self._speaking_until, self._has_begun = time.monotonic() + _SPEECH_STARTS_WITHIN, True
        elif self._has_begun:  # else this was sent before our words arrived
            self._speaking_until = 0.0

    def _on_answer(self, answer: Any) -> None:
        self._narrator.say(answer.data)
        self._speak()

    def _next_detail(self) -> None:
        self.set_parameters([Parameter("detail", value=_NEXT_DETAIL[self.settings.detail])])
        self._narrator.remark(f"detail_{self.settings.detail}")

    def _do(self, command: str) -> None:
        if command in self._commands:
            self._commands[command]()
            self._speak()

    def _serve(self, command: str, _request: Any, response: Any) -> Any:
        if self.is_active:
            self._do(command)
        response.success = self.is_active
        response.message = self._narrator.description if command == "describe" else ""
        return response

    def _speak(self) -> None:
        now = time.monotonic()
        is_speaking = now < self._speaking_until
        if utterance := self._narrator.step(
            now, is_speaking=is_speaking, room=self._gaps.room(now)
        ):
            self._speaking_until = now + _SPEECH_STARTS_WITHIN if utterance.text else 0.0
            self._has_begun = False
            self._utterances.publish(to_message(utterance))

    def _tick(self) -> None:
        if self._newest:
            (packed, arrival), self._newest = self._newest, None
            self._narrator.observe(from_message(unpack(packed, "segcap_ros/Scene"), Scene), arrival)
            self.health.done(arrival)
        self._speak()
        if (text := self._narrator.description) != self._text:
            self._text = text
            self._description.publish(make("std_msgs/String", data=text))
        self.health.report("scene", text if self._narrator.fault else "", WARN, logged=False)
