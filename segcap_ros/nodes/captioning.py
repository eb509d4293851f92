"""`keyframes` in; `captions` out, for the tracks that are new or have changed; and `look`."""

import os
import time
from concurrent.futures import Future
from functools import partial
from typing import Any

from segcap.captioning.captioner import Captioner
from segcap.captioning.keeper import CaptionKeeper
from segcap.errors import SegcapError, SetupError
from segcap.scene import Caption, Keyframe
from segcap.settings import MODEL_SETTINGS
from segcap_ros.base import SegcapNode, qos
from segcap_ros.convert import to_message
from segcap_ros.srv import Look
from segcap_ros.worker import Worker

_NICENESS = 15
_BATCH = 10  # short batches keep a newcomer from waiting long


class Node(SegcapNode):
    uses = (*MODEL_SETTINGS, "caption_model", "captioner")

    def configure(self) -> None:
        self._captions = self.output("segcap_ros/CaptionArray", "captions", latched=True)
        self._keeper = CaptionKeeper()
        self._captioner: Captioner | None = None
        self._newest: Keyframe | None = None
        self._published: tuple[Caption, ...] = ()
        self._worker = Worker(self, _NICENESS)
        # Threads that share a job wait for each other, so on few cores this one keeps to half.
        threads = self.settings.threads or max(1, len(os.sched_getaffinity(0)) // 2)
        settings = self.settings.updated({"threads": threads})
        self.load(self._worker, partial(Captioner, settings), self._on_loaded)
        self.serve(Look, "look", self._look)
        self.receive(Keyframe, "keyframes", self._on_keyframe, qos(1, latched=True), steady=False)

    def _on_loaded(self, captioner: Captioner) -> None:
        self._captioner = captioner
        self._next_batch()

    async def _look(self, request: Any, response: Any) -> Any:
        """It waits only for the batch that is under way."""
        try:
            if not (self._captioner and self._newest and self.is_active):
                raise SetupError("The language model is not ready, or has no picture yet.")
            job = partial(self._captioner.look, self._newest, request.question, request.id)
            response.answer, response.chance = await self._worker.run(job)
        except SegcapError as error:
            response.fault = str(error)
        self._next_batch()
        return response

    def _on_keyframe(self, keyframe: Keyframe) -> None:
        self._newest = keyframe
        self._next_batch()

    def _next_batch(self) -> None:
        keyframe = self._newest
        if not (keyframe and self._captioner and self.is_active):
            return
        current = self._keeper.current(keyframe)
        if not {*current.captions} <= {*self._published}:
            self._published = current.captions
            self._captions.publish(to_message(current))
        if not self._worker.is_busy:
            due = self._keeper.due(keyframe)[:_BATCH]
            people = [segment for segment in due if segment.label == "person"]
            # People are told first. The rest then share their vision pass.
            for batch in filter(None, (people, [s for s in due if s not in people])):
                done = partial(self._on_written, time.monotonic())
                self._worker.submit(partial(self._captioner, keyframe, batch), done)

    def _on_written(self, started: float, written: Future[list[Caption]]) -> None:
        self._keeper.keep(written.result())
        self.health.done(started)
        self._next_batch()
