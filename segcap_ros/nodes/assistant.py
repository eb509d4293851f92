"""`scene` in; the `ask` service, and questions by voice; `answers` out, for the narrator to say."""

import threading
import time
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from std_srvs.srv import Trigger

from segcap.dialogue.assistant import Assistant
from segcap.dialogue.guessing import Answer
from segcap.dialogue.hearing import Hearing
from segcap.errors import SegcapError, SetupError
from segcap.language import language
from segcap.messages import from_message
from segcap.scene import Keyframe, Scene
from segcap.settings import WORDING_SETTINGS, Settings
from segcap.sources.sound import microphone_sound
from segcap_ros.base import SegcapNode, qos
from segcap_ros.convert import make, unpack
from segcap_ros.health import PASSING_SECONDS
from segcap_ros.srv import Ask, Look
from segcap_ros.worker import Worker

_NICENESS = 5
_FOLLOWS_SECONDS = 0.25
_STALE_SECONDS, _LOOK_SECONDS = 3.0, 30.0


class Node(SegcapNode):
    uses = (*WORDING_SETTINGS, "cast", "stage", "microphone", "speech_model")

    def configure(self) -> None:
        # The assistant is touched by the worker alone, so a slow answer holds up nothing else.
        self._worker = Worker(self, _NICENESS)
        self._assistant = Assistant(self.settings, self._look, self._keyframe)
        self._answers = self.output("std_msgs/String", "answers")
        self._looker = self.create_client(Look, "look", callback_group=ReentrantCallbackGroup())
        self._packed: dict[str, bytes] = {}
        self._heard_at, self._hearing = 0.0, Hearing(self.settings)
        self.listen("segcap_ros/Scene", "scene", self._on_scene, qos(1), raw=True)
        self.listen(
            "segcap_ros/Keyframe",
            "keyframes",
            partial(self._packed.__setitem__, "keyframe"),
            qos(1, latched=True),
            raw=True,
        )
        self.listen("std_msgs/String", "commands", self._on_command)
        self.serve(Ask, "ask", self._ask)
        self.serve(Trigger, "knowledge", self._export)
        self.every(_FOLLOWS_SECONDS, self._follow)

    def apply(self, settings: Settings) -> None:
        self._assistant.settings = settings

    def stop(self) -> None:
        self.destroy_client(self._looker)

    def _on_scene(self, packed: bytes) -> None:
        self._packed["scene"], self._heard_at = packed, time.monotonic()

    def _observe(self) -> None:
        if packed := self._packed.pop("scene", None):
            self._assistant.observe(from_message(unpack(packed, "segcap_ros/Scene"), Scene))

    def _follow(self) -> None:
        if not self._worker.is_busy:
            self._observe()

    def _keyframe(self) -> Keyframe | None:
        packed = self._packed.get("keyframe")
        return from_message(unpack(packed, "segcap_ros/Keyframe"), Keyframe) if packed else None

    def _look(self, question: str, track: int) -> tuple[str, float]:
        answered = threading.Event()
        if self._looker.service_is_ready():
            call = self._looker.call_async(Look.Request(question=question, id=track))
            call.add_done_callback(lambda _: answered.set())
            if answered.wait(_LOOK_SECONDS) and not (seen := call.result()).fault:
                return seen.answer, seen.chance
        fault = call.result().fault if answered.is_set() else "The captioning node does not answer."
        self.health.report("look", fault, seconds=PASSING_SECONDS)
        raise SetupError(fault)

    def _answer(self, question: str) -> Answer:
        started = time.monotonic()
        self._observe()
        if self._assistant.base.scene and started - self._heard_at > _STALE_SECONDS:
            answer = Answer(language(self.settings.lang).say("camera_absent"), "none")
        else:
            answer = self._assistant.ask(question)
        self._answers.publish(make("std_msgs/String", data=answer.text))
        self.health.done(started)
        return answer

    async def _ask(self, request: Any, response: Any) -> Any:
        response.answer, response.source = "The assistant is not active.", "none"
        if self.is_active:
            try:
                answer = await self._worker.run(partial(self._answer, request.question))
            except Exception as error:  # noqa: BLE001 - the caller must get an answer
                self.health.report("ask", f"A question failed: {error!r}.", seconds=PASSING_SECONDS)
                answer = Answer(language(self.settings.lang).say("cannot_look"), "none")
            response.answer, response.source = answer
        return response

    async def _export(self, _request: Any, response: Any) -> Any:
        response.success = True
        response.message = await self._worker.run(self._assistant.base.turtle)
        return response

    def _listen(self) -> None:
        with closing(microphone_sound(self.settings.microphone or "default")) as sound:
            question = self._hearing.question(sound, self.settings.lang)
        self._answer(question)

    def _on_listened(self, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except SegcapError as error:
            self.health.report("hearing", str(error), seconds=PASSING_SECONDS)
            self._answers.publish(
                make("std_msgs/String", data=language(self.settings.lang).say("cannot_hear"))
            )

    def _on_command(self, command: Any) -> None:
        if command.data == "talk" and not self._worker.is_busy:
            self._worker.submit(self._listen, self._on_listened)
