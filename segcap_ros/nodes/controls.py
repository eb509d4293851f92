"""Keys, a presentation clicker and `joy` in; `commands` out."""

import os
import termios
import tty
from contextlib import suppress
from typing import Any

from rclpy.qos import qos_profile_sensor_data

from segcap.controls import EVENT, parse_buttons, pressed, typed
from segcap_ros.base import SegcapNode
from segcap_ros.convert import make


class _Terminal:
    """Single key presses, if we run in a terminal's foreground."""

    def __init__(self) -> None:
        self._file: int | None = None
        with suppress(OSError):
            file = os.open("/dev/tty", os.O_RDONLY | os.O_NONBLOCK)
            if os.tcgetpgrp(file) == os.getpgrp():
                self._file, self._modes = file, termios.tcgetattr(file)
                tty.setcbreak(file)

    def keys(self) -> list[str]:
        with suppress(OSError):  # nothing was typed, or the terminal has gone
            if self._file is not None and os.tcgetpgrp(self._file) == os.getpgrp():
                return typed(os.read(self._file, 256).decode(errors="ignore"))
        return []

    def close(self) -> None:
        with suppress(OSError, termios.error):
            if self._file is not None and os.tcgetpgrp(self._file) == os.getpgrp():
                termios.tcsetattr(self._file, termios.TCSANOW, self._modes)


class Node(SegcapNode):
    uses = ("buttons", "controls_device")

    def configure(self) -> None:
        self._actions = parse_buttons(self.settings.buttons)
        self._commands = self.output("std_msgs/String", "commands")
        # A clicker is a keyboard, and its presses would come through the terminal as well.
        self._terminal = None if self.settings.controls_device else _Terminal()
        self._device: int | None = None
        self._held: set[int] = set()
        self._has_greeted = False
        self.listen("sensor_msgs/Joy", "/joy", self._on_joy, qos_profile_sensor_data)
        self.listen("sensor_msgs/Joy", "joy", self._on_joy, qos_profile_sensor_data)
        self.listen("std_msgs/Empty", "narrator/alive", self._on_narrator, qos_profile_sensor_data)
        self.every(0.05, self._poll)

    def stop(self) -> None:
        if self._terminal:
            self._terminal.close()

    def _send(self, command: str) -> None:
        self._commands.publish(make("std_msgs/String", data=command))

    def _press(self, key: str) -> None:
        if key in self._actions:
            self._send(self._actions[key])

    def _on_joy(self, joy: Any) -> None:
        last, self._held = self._held, {number for number, down in enumerate(joy.buttons) if down}
        for number in sorted(self._held - last):
            self._press(f"joy{number}")

    def _on_narrator(self, _message: object) -> None:
        is_ready = self._terminal or self._device is not None
        if is_ready and not self._has_greeted and self._commands.get_subscription_count():
            self._has_greeted = True
            self._send("ready")

    def _clicks(self) -> list[str]:
        path = self.settings.controls_device
        try:
            if self._device is None:
                self._device = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
                self.health.report("device", "")
            return list(pressed(os.read(self._device, 64 * EVENT.size)))
        except BlockingIOError:
            pass
        except OSError as error:
            if self._device is not None:
                os.close(self._device)
            self._device, self._has_greeted = None, False
            self.health.report(
                "device",
                f"{path} cannot be read ({error.strerror}): plug it in, and join the `input` "
                "group.",
            )
        return []

    def _poll(self) -> None:
        for key in self._terminal.keys() if self._terminal else self._clicks():
            self._press(key)
