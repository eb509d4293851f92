"""`utterances` in; sound out, and `speech/state`: whether it is speaking."""

import sys
import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from rclpy.qos import qos_profile_sensor_data

from segcap.errors import SegcapError
from segcap.language import language
from segcap.narration.speaker import say
from segcap.scene import Utterance
from segcap_ros.base import SegcapNode
from segcap_ros.convert import make
from segcap_ros.graph import network_summary
from segcap_ros.worker import Worker

_LOST_SECONDS = {"wearable": 1.5, "all": 6.0}  # on one machine, a restart is over by then
_FIRST_CONTACT_SECONDS = 10.0


class Node(SegcapNode):
    uses = ("lang", "voice", "speech_rate", "stage", "speech_dir", "audio_device", "role")

    def configure(self) -> None:
        self._state = self.output("std_msgs/Bool", "speech/state")
        self._worker, self._stop = Worker(self), Event()
        self._waiting: tuple[str, str] | None = None
        self._narrator_due = time.monotonic() + _FIRST_CONTACT_SECONDS
        self._is_alone = False
        self.receive(
            Utterance,
            "utterances",
            lambda said: self._say(said.text, said.language, tone=said.tone),
            steady=False,
        )
        self.listen("std_msgs/Empty", "narrator/alive", self._on_narrator, qos_profile_sensor_data)
        self.every(0.25, self._tick)

    def stop(self) -> None:
        self._stop.set()
        time.sleep(0.05)  # for the worker to end the engine or the player

    def _on_narrator(self, _message: object) -> None:
        self._narrator_due = time.monotonic() + _LOST_SECONDS.get(
            self.settings.role, _LOST_SECONDS["all"]
        )

    def _publish_state(self) -> None:
        self._state.publish(make("std_msgs/Bool", data=self._worker.is_busy))

    def _tick(self) -> None:
        self._publish_state()
        # Without the narrator nobody else can tell the listener why it has gone quiet.
        if (time.monotonic() > self._narrator_due) != self._is_alone:
            self._is_alone = not self._is_alone
            keys = (
                ("link_back", "link_lost")
                if self.settings.role == "wearable"
                else ("recovered", "stalled")
            )
            self._say(language(self.settings.lang).say(keys[self._is_alone]), self.settings.lang)
            self.health.report(
                "narrator",
                f"The narrator cannot be reached. {network_summary()}" if self._is_alone else "",
            )

    def _say(self, text: str, lang: str, *, tone: bool = False) -> None:
        self._stop.set()
        self._waiting = (text.strip(), lang) if text.strip() or tone else None
        self._start()
        self._publish_state()

    def _start(self) -> None:
        if self._waiting and not self._worker.is_busy:
            (text, lang), self._waiting, self._stop = self._waiting, None, Event()
            settings = self.settings.updated({"lang": lang} if lang else {})
            self._worker.submit(
                partial(say, text, settings, self._stop),
                partial(self._on_said, time.monotonic()),
            )
            sys.stdout.write(f"{text or '(tone)'}\n")
            sys.stdout.flush()

    def _on_said(self, started: float, outcome: Future[Path | None]) -> None:
        try:
            if saved := outcome.result():
                self.get_logger().info(f"Speech saved as {saved}")
            self.health.report("speech", "")
            self.health.done(started)
        except (SegcapError, OSError) as error:
            self.health.report("speech", str(error))
        self._start()
        self._publish_state()
