"""Finds a bag's camera: its colour, depth and calibration topics."""

import itertools
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass

from segcap.errors import InputError
from segcap.sources.bag_files import Bag
from segcap.sources.presets import NO_TOPIC

_IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
_INFO = ("sensor_msgs/msg/CameraInfo",)
_TRANSPORT = re.compile(r"/compressed(Depth)?$")
_INFRARED = re.compile(r"(^|[/_])(ir|infra\w*)([/_]|$)")
# A colour topic may lie under /depth_camera/, so the word alone does not tell.
_DEPTH = re.compile(r"(^|/)(aligned_)?depth(_registered|_raw|_image\w*|_to_\w+)?(/|$)|_depth$")
_REGISTERED = re.compile("aligned|registered|to_rgb|to_color")


@dataclass(frozen=True)
class CameraTopics:
    color: str
    depth: str | None
    info: str | None
    depth_info: str | None


def _folder(topic: str) -> str:
    return _TRANSPORT.sub("", topic).rpartition("/")[0]


def _is_depth(bag: Bag, topic: str) -> bool:
    message = bag.first(topic)
    encoding = getattr(message, "encoding", None) or getattr(message, "format", "")
    named = bool(_DEPTH.search(topic)) or "compressedDepth" in encoding
    return named or (encoding.startswith(("16UC1", "32FC1")) and not _INFRARED.search(topic))


def _one_a_stream(topics: list[str]) -> list[str]:
    """A stream that was recorded both raw and compressed, or rectified too, is still one camera."""
    return list({_folder(topic): topic for topic in sorted(topics, key=len, reverse=True)}.values())


def _nearest(topics: list[str], color: str) -> list[str]:
    def shared(topic: str) -> int:
        same = map(operator.eq, topic.split("/"), color.split("/"))
        return sum(itertools.takewhile(bool, same))

    return [topic for topic in topics if shared(topic) == max(map(shared, topics))]


def find_camera(bag: Bag, chosen: Mapping[str, str]) -> CameraTopics:
    def listing(kinds: tuple[str, ...]) -> list[str]:
        return sorted(topic for topic, kind in bag.kinds.items() if kind in kinds)

    def pick(role: str, found: list[str], kinds: tuple[str, ...] = _IMAGES) -> str | None:
        if chosen.get(role) == NO_TOPIC:
            return None
        if name := chosen.get(role):
            matches = [
                t
                for t in listing(kinds)
                if name.strip("/") in (t.strip("/"), _TRANSPORT.sub("", t).strip("/"))
            ]
            if not matches:
                raise InputError(
                    f"{bag.path} has no {role} topic {name}; --{role}-topic can be: "
                    f"{', '.join(listing(kinds)) or 'none'}."
                )
            return matches[0]
        if len(found) > 1:
            raise InputError(
                f"{bag.path} has several {role} topics ({', '.join(sorted(found))}): "
                f"pick one with --{role}-topic."
            )
        return found[0] if found else None

    images, infos = listing(_IMAGES), listing(_INFO)
    depths = [topic for topic in images if _is_depth(bag, topic)]
    pictures = [topic for topic in images if topic not in depths]
    color = pick(
        "color", _one_a_stream([t for t in pictures if not _INFRARED.search(t)] or pictures)
    )
    if color is None:
        topics = ", ".join(sorted(bag.kinds)) or "none"
        raise InputError(
            f"{bag.path} has no colour image topic for --color-topic; its topics are: {topics}."
        )
    own = [topic for topic in _nearest(depths, color) if _shares_camera(topic, color, pictures)]
    depth = pick(
        "depth", _one_a_stream([topic for topic in own if _REGISTERED.search(topic)] or own)
    )
    depth_info = next(
        (topic for topic in infos if depth and _folder(topic) == _folder(depth) != _folder(color)),
        None,
    )
    beside = [topic for topic in infos if _folder(topic) == _folder(color)]
    others = {_folder(topic) for topic in images}
    info = pick(
        "info",
        beside or _nearest([topic for topic in infos if _folder(topic) not in others], color),
        _INFO,
    )
    return CameraTopics(color, depth, info, depth_info)


def _shares_camera(depth: str, color: str, pictures: list[str]) -> bool:
    """Depth belongs to the picture with which it shares the most words."""

    def words(topic: str) -> set[str]:
        return set(_folder(topic).split("/"))

    return len(words(depth) & words(color)) >= max(
        (len(words(depth) & words(other)) for other in pictures), default=0
    )
