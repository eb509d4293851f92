"""Frames from a bag, streamed in flat memory."""

import logging
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from segcap.errors import InputError
from segcap.settings import Settings
from segcap.sources.assembly import FrameAssembler
from segcap.sources.bag_files import Bag
from segcap.sources.bag_topics import CameraTopics, find_camera
from segcap.sources.presets import chosen_topics
from segcap.sources.recording import Recording, Shot

_log = logging.getLogger(__name__)


def _assembler(bag: Bag, topics: CameraTopics, settings: Settings) -> FrameAssembler:
    """Calibration and static transforms are read first, since they may be recorded just once."""
    assembler = FrameAssembler(settings, topics.color, topics.depth)
    if topics.info:
        assembler.add_info(bag.first(topics.info))
    if topics.depth_info:
        assembler.add_depth_info(bag.first(topics.depth_info))
    for record in bag.records(["/tf_static"]):
        assembler.transforms.add(bag.message(record).transforms, static=True)
    return assembler


def _shots(bag: Bag, topics: CameraTopics, settings: Settings) -> Iterator[Shot]:
    assembler = _assembler(bag, topics, settings)
    wanted = {
        topics.color,
        topics.depth,
        topics.info,
        "/tf" if settings.target_frame or topics.depth_info else None,
    }
    start: float | None = None
    now, unreadable, warned = 0.0, 0, False

    def decided(until: float) -> Iterator[Shot]:
        nonlocal start, warned
        for pair in assembler.pairs(until):
            start = pair.arrival if start is None else start
            if assembler.skew_warning and not warned:
                _log.warning("%s: %s", bag.path, assembler.skew_warning)
                warned = True
            yield Shot(pair.arrival - start, partial(assembler.frame, pair, bag.path.name))

    for record in bag.records(set(filter(None, wanted))):
        topic, now = record[0], record[2] / 1e9
        try:
            message = bag.message(record)
        except InputError:
            unreadable += 1
            continue
        if topic == topics.color:
            assembler.add_color(message, now)
        elif topic == topics.depth:
            assembler.add_depth(message, now)
        elif topic == topics.info:
            assembler.add_info(message)
        else:
            assembler.transforms.add(message.transforms, static=False)
        yield from decided(now)
    yield from decided(math.inf)
    if bag.damaged:
        raise InputError(
            f"{bag.path} is cut short: {now - (start or now):.1f} s of it could be read, and the "
            "rest is lost."
        )
    if unreadable:
        raise InputError(f"{bag.path} has {unreadable} damaged messages, which were left out.")


def open_bag(path: Path, settings: Settings) -> Recording:
    bag = Bag(path)
    topics = find_camera(bag, chosen_topics(settings))
    _log.info(
        "%s: colour %s, depth %s, calibration %s",
        path,
        topics.color,
        topics.depth or "none",
        topics.info or "none",
    )
    return Recording(path, partial(_shots, bag, topics, settings), bag.counts[topics.color])
