"""A microphone's sound in; `dialogue` out: whether anyone is speaking. No sound leaves the node."""

import threading

from segcap.errors import SegcapError
from segcap.sources.sound import microphone_sound, voices
from segcap_ros.base import SegcapNode
from segcap_ros.convert import make

_RETRY_SECONDS = 1.0


class Node(SegcapNode):
    uses = ("microphone",)

    def configure(self) -> None:
        self._dialogue = self.output("std_msgs/Bool", "dialogue")
        self._stopping = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _listen(self) -> None:
        while not self._stopping.is_set():
            try:
                for is_voice in voices(microphone_sound(self.settings.microphone)):
                    if self._stopping.is_set():
                        return
                    self._dialogue.publish(make("std_msgs/Bool", data=is_voice and self.is_active))
                    self.health.report("microphone", "")
            except SegcapError as error:
                self._dialogue.publish(make("std_msgs/Bool", data=False))
                self.health.report("microphone", str(error))
                self._stopping.wait(_RETRY_SECONDS)
