"""Writes speech to a WAV file. It is a process of its own, because the engine can hang.

Arguments: voice, words a minute, file. The text comes on stdin.
"""

import os
import sys
import time

import pyttsx3


def _fail(exception: Exception, **_: object) -> None:
    print(exception, file=sys.stderr, flush=True)
    os._exit(1)  # the engine swallows whatever a callback raises


def main(voice: str, rate: str, target: str) -> None:
    # The engine would read [[...]] as phonemes.
    text = sys.stdin.buffer.read().decode().replace("[", " ").replace("]", " ")
    engine = pyttsx3.init()
    engine.setProperty("voice", voice)
    engine.setProperty("rate", int(rate))
    finished = []
    engine.connect("finished-utterance", lambda **outcome: finished.append(outcome))
    engine.connect("error", _fail)
    engine.save_to_file(text, target)
    engine.runAndWait()
    while not finished:  # the engine writes from a thread of its own
        time.sleep(0.01)


if __name__ == "__main__":
    main(*sys.argv[1:])
