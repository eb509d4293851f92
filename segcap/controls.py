"""The wearer's buttons: which key, clicker button or Joy button asks for what."""

import re
import struct
from collections.abc import Iterator

from segcap.errors import InputError

ACTIONS = ("hush", "pause", "repeat", "describe", "missed", "detail", "talk")
# Linux's struct input_event, and its key codes from input-event-codes.h.
EVENT = struct.Struct("llHHi")
_KEY_EVENT, _PRESSED = 1, 1
_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
_CODES = {code: key for first, row in _ROWS.items() for code, key in enumerate(row, first)} | {
    1: "esc",
    15: "tab",
    28: "enter",
    52: "dot",
    57: "space",
    63: "f5",
    103: "up",
    104: "pageup",
    105: "left",
    106: "right",
    108: "down",
    109: "pagedown",
    114: "volumedown",
    115: "volumeup",
    164: "playpause",
}
_TYPED = {
    "\x1b": "esc",
    "\t": "tab",
    "\n": "enter",
    ".": "dot",
    " ": "space",
    "\x1b[15~": "f5",
    "\x1b[A": "up",
    "\x1b[B": "down",
    "\x1b[C": "right",
    "\x1b[D": "left",
    "\x1b[5~": "pageup",
    "\x1b[6~": "pagedown",
}


def parse_buttons(text: str) -> dict[str, str]:
    """Each key's action, from `hush=space,joy0 describe=d`."""
    actions: dict[str, str] = {}
    for entry in re.sub(r"\s*([=,])\s*", r"\1", text.lower()).split():
        action, _, keys = entry.partition("=")
        if action not in ACTIONS:
            raise InputError(f"In buttons, '{action}' is none of {', '.join(ACTIONS)}.")
        for key in keys.split(","):
            if key not in _CODES.values() and not re.fullmatch(r"joy\d+", key):
                names = ", ".join(name for name in _CODES.values() if len(name) > 1)
                raise InputError(
                    f"In buttons, '{key}' is no letter, digit, joyN, or one of {names}."
                )
            if actions.setdefault(key, action) != action:
                raise InputError(f"In buttons, '{key}' is given two actions.")
    return actions


def pressed(events: bytes) -> Iterator[str]:
    """The keys that an input device reports pressed, without their releases and repeats."""
    for _, _, kind, code, value in EVENT.iter_unpack(events):
        if (kind, value) == (_KEY_EVENT, _PRESSED) and code in _CODES:
            yield _CODES[code]


def typed(text: str) -> list[str]:
    """The keys that a terminal sent."""
    return [_TYPED.get(key, key.lower()) for key in re.findall(r"\x1b\[[\d;]*[A-Z~]|[\s\S]", text)]
