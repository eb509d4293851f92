"""The wearer's side of the graph: buttons, choices, dialogue and the audio device."""

import os
import stat
import sys
from dataclasses import replace

from builders import scene_of, thing

from segcap import Settings
from segcap.controls import EVENT
from segcap.narration.speaker import synthesise


def publish_scenes(world):
    from segcap_ros.convert import message_class, to_message

    scenes = world.node.create_publisher(message_class("segcap_ros/Scene"), "scene", 1)
    message = to_message(replace(scene_of(thing(1, "chair", 30)), text="A chair."))
    world.repeat(0.2, lambda: scenes.publish(message))


def test_buttons_and_choices_reach_the_narrator_and_the_voice(world, tmp_path):
    from rcl_interfaces.srv import GetParameters, SetParameters
    from rclpy.parameter import Parameter
    from sensor_msgs.msg import Joy
    from std_srvs.srv import Trigger

    os.mkfifo(tmp_path / "clicker")
    clicker = os.open(tmp_path / "clicker", os.O_RDWR)
    said = world.record("segcap_ros/Utterance", "utterances")
    joy = world.node.create_publisher(Joy, "joy", 5)
    publish_scenes(world)
    world.start(["narrator", "speech"])
    world.until(lambda: said or not world.call(Trigger, "repeat"))  # until we are matched
    world.start(["controls"], controls_device=str(tmp_path / "clicker"))

    def hear(words):
        world.until(lambda: any(words in utterance.text for utterance in said))

    hear("Controls ready.")
    change = (
        Parameter("units", value="feet").to_parameter_msg(),
        Parameter("voice", value="f2").to_parameter_msg(),
    )
    world.call(SetParameters, "narrator/set_parameters", parameters=change)
    world.until(
        lambda: (
            world.call(GetParameters, "speech/get_parameters", names=["voice"])
            .values[0]
            .string_value
            == "f2"
        )
    )
    world.until(joy.get_subscription_count)
    world.repeat(0.1, lambda: joy.publish(Joy(buttons=[0, 0, 0, 0, 0, 1])))  # held, it counts once
    hear("Full detail.")
    os.write(clicker, EVENT.pack(0, 0, 1, 109, 1))
    hear("30 degrees to your left, 7 feet away, a chair.")
    os.close(clicker)


def test_in_a_theatre_we_wait_for_a_gap_and_keep_off_the_loudspeaker(world, tmp_path, monkeypatch):
    # A microphone that hears a line over and over, until the test ends the speech.
    synthesise("Who is there at this hour of the night", Settings(), tmp_path / "line.wav")
    recorder = tmp_path / "arecord"
    recorder.write_text(
        f"""#!{sys.executable}
import itertools, pathlib, sys, time
from segcap.sources.sound import file_sound
here = pathlib.Path(__file__).parent
line = [chunk for chunk in file_sound(here / "line.wav") if len(chunk) == 512 and chunk.any()]
for chunk in itertools.cycle(line):
    sys.stdout.buffer.write((chunk * (not (here / "gap").exists())).tobytes())
    sys.stdout.flush()
    time.sleep(0.032)
"""
    )
    recorder.chmod(stat.S_IRWXU)
    monkeypatch.setenv("PATH", str(tmp_path), os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    said = world.record("segcap_ros/Utterance", "utterances")
    dialogue = world.record("std_msgs/Bool", "dialogue")
    world.start(["microphone"], microphone="test")
    world.until(lambda: dialogue and dialogue[-1].data)
    world.start(["narrator", "speech"], stage="0 0 1 1", speech_dir="", microphone="test")
    world.complains("narrator", "")
    publish_scenes(world)
    heard = len(dialogue)
    world.until(lambda: len(dialogue) > heard + 45)
    assert said == []
    (tmp_path / "gap").touch()
    world.until(lambda: any("a chair" in utterance.text for utterance in said))
    world.complains("speech", "would switch to a loudspeaker")
