"""Events and their scheduling, on scenes made in code."""

import re
from dataclasses import replace

import numpy as np
import pytest
from builders import scene_of, thing
from hypothesis import given
from hypothesis import strategies as st

from segcap import Settings
from segcap.controls import EVENT as KEY_EVENT
from segcap.controls import parse_buttons, pressed, typed
from segcap.errors import InputError
from segcap.frame import Header
from segcap.narration.gaps import GapForecast, room_in
from segcap.narration.narrator import Narrator
from segcap.narration.schedule import NARRATION, speaking_time
from segcap.scene import Garment, Picture

RED = {"clothing": (Garment("shirt", "red"),)}


def figure(
    number, column, *, label="person", top=100, width=90, distance=3.0, name="", **attributes
):
    x = round(column * 640)
    shown = thing(number, label, (0.5 - column) * 60, distance, **attributes)
    box = max(x - width // 2, 0), top, min(x + width // 2, 640), 440
    return replace(shown, box=box, name=name) if box[2] - box[0] > 20 else None


def chair(column=0.5):
    return figure(1, column, label="chair", top=280, width=110)


def view(*segments, moving=(), pan=0.0, light=0.5, **conditions):
    """`moving` segments change the pixels under them."""
    changes = [share for each in moving if each for share in Picture().shares(each.box)]
    shown = filter(None, (*segments, *moving))
    picture = Picture(span=1.05, light=light, pan=pan, changes=tuple(changes))
    return replace(scene_of(*shown, **conditions), picture=picture)


class Listener:
    """Hears a narrator out, taking as long as speech would."""

    def __init__(self, **settings):
        self.narrator = Narrator(Settings(**settings), 0)
        self.now, self.until, self.log = 0.0, 0.0, []

    def watch(self, seconds, scene, room=lambda _: np.inf, camera="ok"):
        start, said = self.now, []
        for tick in range(round(seconds * 10)):
            self.now = start + tick / 10
            self.narrator.faults.set_camera(camera, self.now)
            if shown := scene(tick / 10) if callable(scene) else scene:
                self.narrator.observe(
                    replace(shown, header=Header(round(self.now * 1e9))), self.now
                )
            step = self.narrator.step(
                self.now, is_speaking=self.now < self.until, room=room(self.now)
            )
            if step:
                self.until = self.now + (
                    speaking_time(step.text, self.narrator.settings) if step.text else 0
                )
                self.log.append((self.now, step))
                said.append(step.text or ("(tone)" if step.tone else "(stop)"))
        self.now = start + seconds
        return said


def settled(*segments, **settings):
    listener = Listener(**settings)
    assert listener.watch(12, view(chair(), *segments))
    return listener


def walk(start, end, seconds, *others, **person):
    def scene(time):
        walker = figure(2, np.interp(time, (0, seconds), (start, end)), **person)
        return (
            view(chair(), *others, moving=[walker])
            if time < seconds
            else view(chair(), *others, walker)
        )

    return scene


def test_a_still_scene_is_told_once_though_the_networks_flicker():
    listener, random = Listener(), np.random.default_rng(0)

    def flicker(time):
        ghosts = [figure(2 + int(time) % 7, 0.2), figure(20 + int(time), 0.8, label="cup", top=380)]
        return view(
            chair(),
            *(g for g in ghosts if time > 1 and int(time) % 9 > 4 and random.random() < 0.9),
        )

    assert listener.watch(300, flicker) == ["In front of you, 3 metres away, a chair."]


def test_someone_enters_crosses_approaches_and_leaves():
    listener = settled()
    assert listener.watch(6, walk(-0.1, 0.2, 1.5, **RED)) == [
        "A person in red enters on your left, 3 metres away."
    ]
    assert listener.watch(6, walk(0.2, 0.8, 3, **RED)) == ["The person crosses to your right."]
    nearer = listener.watch(
        6, lambda t: view(chair(), moving=[figure(2, 0.8, distance=max(3 - t, 1.5))])
    )
    assert nearer == ["The person approaches on your right, 2 metres away."]
    assert listener.watch(5, walk(0.8, 1.2, 1.5, distance=1.5)) == [
        "The person leaves on your right."
    ]


@given(st.floats(0.1, 1.5), st.booleans())
def test_turning_the_head_away_and_back_is_no_event(speed, keeps_id):
    listener = settled(figure(2, 0.3))

    def turning(time):
        pan = max(min(time, 2 * 1.2 / speed - time) * speed, 0)
        number = 2 if keeps_id or time < 1.2 / speed else 9
        fidgeting = figure(number, 0.3 - pan)
        return view(chair(0.5 - pan), moving=[fidgeting], pan=pan)

    assert listener.watch(2.4 / speed + 4, turning) == []


def test_sitting_and_standing_with_the_casts_names(tmp_path):
    (tmp_path / "cast.yaml").write_text(
        "cast: [{name: the prince, wears: red}]\nthings: {chair: throne}"
    )
    listener = settled(cast=str(tmp_path / "cast.yaml"))
    assert "a throne" in listener.log[0][1].text
    prince = {"name": "the prince"}

    def talk(until):
        return lambda now: 0 if now < until else np.inf

    def sitting(time):
        seated = figure(2, 0.5, top=int(np.interp(time, (0, 0.6), (100, 220))), width=120, **prince)
        return view(chair(), moving=[seated]) if time < 0.7 else view(chair(), seated)

    assert listener.watch(2.6, walk(-0.1, 0.5, 1.8, **prince), talk(99)) == ["(tone)"]
    assert listener.watch(5, sitting, talk(listener.now + 1.3)) == [
        "The prince enters on your left and sits on the throne."
    ]
    rising = listener.watch(
        4,
        lambda t: view(
            chair(), moving=[figure(2, 0.5, top=max(220 - int(t * 200), 100), width=120, **prince)]
        ),
    )
    assert rising == ["The prince stands up."]


def test_a_thing_appears_and_is_moved():
    listener = settled()

    def bag(column, moves):
        shown = figure(5, column, label="suitcase", top=330)
        return lambda time: view(chair(), moving=[shown]) if time < moves else view(chair(), shown)

    assert listener.watch(6, bag(0.15, 0.2)) == ["A suitcase appears on your left, 3 metres away."]
    listener.watch(0.2, bag(0.15, 1))
    assert listener.watch(6, bag(0.85, 0.2)) == [
        "The suitcase has moved, and is now on your right, 3 metres away."
    ]


def test_a_blackout_is_told_once_and_the_cast_is_not_announced_afresh():
    listener = settled(figure(2, 0.3), stage="0 0 1 1")
    assert listener.watch(20, view(light=0.01, sight="dark")) == ["The lights go down."]
    assert listener.watch(20, view(chair(), figure(7, 0.3))) == ["The lights come up."]


def test_an_entrance_cuts_into_the_overview_which_goes_on_as_things_now_are():
    listener = Listener()
    room = [
        figure(10 + n, 0.5, label=label, top=300)
        for n, label in enumerate(("sofa", "table", "lamp"))
    ]
    listener.watch(1, view(chair(), *room))
    assert listener.watch(2, walk(-0.1, 0.2, 1, *room))[0].startswith("A person enters")
    turned = [replace(each, direction="right") for each in (chair(), *room)]
    later = listener.watch(20, view(*turned, figure(2, 0.2)))
    assert len(later) == 4
    assert all("right" in text for text in later)


def test_the_budget_holds_and_what_expired_can_be_asked_for():
    listener = Listener(words_a_minute=20)
    listener.watch(4, view(chair()))
    for _ in range(6):
        listener.watch(4, walk(-0.1, 0.2, 1))
        listener.watch(4, walk(0.2, -0.2, 1))
    assert sum(len(said.text.split()) for _, said in listener.log) <= 20
    listener.narrator.tell_missed()
    assert "came in on your left" in listener.watch(1, view(chair()))[0]


def test_hush_pause_repeat_and_describe():
    listener, quiet = Listener(), view(chair(), figure(3, 0.9, label="sofa"))
    [first] = listener.watch(0.5, quiet)
    assert listener.narrator.hush().text == ""
    assert listener.watch(10, quiet) == []
    listener.narrator.repeat()
    assert listener.watch(5, quiet) == [first]
    listener.narrator.pause()
    assert listener.watch(6, walk(-0.1, 0.2, 1)) == ["Paused."]
    listener.narrator.settings = Settings(directions="clock", units="steps")
    listener.narrator.describe()
    assert "At 12 o'clock, 4 steps away, a chair." in listener.watch(10, quiet)


def test_a_lost_camera_and_a_stalled_graph_are_told_and_never_described_from_memory():
    listener = settled()
    assert listener.watch(9, None, camera="lost") == ["I have lost the camera."]
    assert listener.narrator.description == "I have lost the camera."
    assert listener.watch(6, view(chair(0.1))) == [
        "The camera is back.",
        "To your left, 3 metres away, a chair.",
    ]
    [fault] = listener.watch(9, None)
    assert "fault" in fault


def test_a_short_gap_gets_a_short_sentence_and_dialogue_stops_us():
    listener = settled()
    assert listener.watch(4, walk(-0.1, 0.2, 1, **RED), lambda _: 1.3) == ["Someone enters."]
    listener.narrator.hush()
    start = listener.now
    said = listener.watch(3, walk(0.2, 0.8, 1), lambda now: np.inf if now < start + 1.2 else 0)
    assert said == ["The person crosses to your right.", "(stop)"]


def test_gaps_are_known_in_a_recording_and_foretold_when_live():
    assert [room_in([(2, 4), (7, 8)], now) for now in (0, 3, 5, 9)] == pytest.approx(
        [1.9, 0, 1.9, np.inf]
    )
    forecast = GapForecast()
    for start in range(0, 50, 5):
        forecast.hear(True, start)
        forecast.hear(False, start + 2)
    assert (forecast.room(47.1) < 0.1, forecast.room(48)) == (True, 2)


def test_events_in_hindi_agree_and_hold_no_english(tmp_path):
    (tmp_path / "cast.yaml").write_text("cast: [{name: रानी, wears: red, gender: f}]", "utf-8")
    listener = settled(lang="hi", cast=str(tmp_path / "cast.yaml"))
    assert listener.watch(6, walk(-0.1, 0.2, 1, name="रानी")) == [
        "रानी आपकी बाईं ओर, 3 मीटर दूर प्रवेश करती है।"
    ]
    listener.watch(6, walk(0.2, -0.2, 1, name="रानी"))
    listener.watch(8, walk(-0.1, 0.8, 3, **RED))
    said = [each.text for _, each in listener.log if each.priority != NARRATION]
    assert len(said) == 4
    assert not re.search("[a-z]", "".join(said))


def test_keys_clickers_and_joy_buttons():
    actions = parse_buttons(Settings().buttons)
    clicks = b"".join(
        KEY_EVENT.pack(0, 0, *event) for event in [(4, 4, 7), (1, 109, 1), (1, 109, 2), (1, 109, 0)]
    )
    assert [actions[key] for key in (*pressed(clicks), *typed(" \x1b[5~R"))] == [
        "describe",
        "hush",
        "hush",
        "repeat",
    ]
    assert parse_buttons("Hush = Joy7, x") == {"joy7": "hush", "x": "hush"}
    for wrong in ("shush=a", "hush=", "hush=a pause=a"):
        with pytest.raises(InputError, match="In buttons"):
            parse_buttons(wrong)


def test_late_news_keeps_its_order_and_the_person_is_never_one_of_two():
    listener = settled()
    for room in (np.inf, 0):
        listener.watch(4, walk(-0.1, 0.2, 1), lambda _, room=room: room)
        listener.watch(4, walk(0.2, -0.2, 1), lambda _: 0)
    told = listener.watch(9, view(chair()), lambda _: 1.35)
    assert told == ["Someone went out.", "Someone came in.", "The person went out."]
