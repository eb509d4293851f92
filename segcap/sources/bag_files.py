"""The messages of a ROS 1 or ROS 2 bag, however it is stored."""

import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from rosbags import rosbag1, rosbag2
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from segcap.errors import InputError
from segcap.sources.recording import storage_files
from segcap.sources.salvage import Record, salvage

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


@cache
def _typestore(ros1: bool) -> Typestore:
    """We read standard types only, so a bag needs no definitions of its own."""
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY)
    if "tf2_msgs/msg/TFMessage" not in store.types:
        store.register(
            get_types_from_msg(
                "geometry_msgs/TransformStamped[] transforms", "tf2_msgs/msg/TFMessage"
            )
        )
    return store


class Bag:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._scratch = tempfile.TemporaryDirectory(prefix="segcap-")
        self._files = [self._unpacked(*each) for each in enumerate(storage_files(path))]
        self._is_ros1 = ".bag" in path.name.lower() and path.is_file()
        self.damaged: set[Path] = set()
        self.kinds: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        for file in self._files:
            self._survey(file)
        if self.damaged and not self.counts:
            raise InputError(f"{path} is not a bag, or is cut short before its first message.")

    def _unpacked(self, number: int, file: Path) -> Path:
        """The file under a plain name: rosbags misreads `#`, `?` and `%` in a path."""
        name = file.name.lower()
        target = Path(self._scratch.name, f"{number}{Path(name.removesuffix('.zstd')).suffix}")
        if not name.endswith(".zstd"):
            target.symlink_to(file.resolve(strict=True))
            return target
        with (
            zstd.open(file) as packed,
            target.open("wb") as plain,
            suppress(EOFError, zstd.ZstdError),
        ):
            shutil.copyfileobj(packed, plain)  # what a cut leaves is then salvaged
        return target

    def _reader(self, file: Path) -> rosbag1.Reader | rosbag2.Reader:
        return rosbag1.Reader(file) if self._is_ros1 else rosbag2.Reader(file)

    def _survey(self, file: Path) -> None:
        try:
            with self._reader(file) as reader:
                listed = [(c.topic, c.msgtype, c.msgcount) for c in reader.connections]
        except Exception:  # noqa: BLE001 - each storage engine has errors of its own for a cut file
            self.damaged.add(file)
            listed = [
                (*key, count)
                for key, count in Counter(record[:2] for record in salvage(file)).items()
            ]
        for topic, kind, count in listed:
            if count:
                self.kinds[topic] = kind
                self.counts[topic] += count

    def records(self, topics: Collection[str]) -> Iterator[Record]:
        for file in self._files:
            if file in self.damaged:
                yield from (record for record in salvage(file) if record[0] in topics)
                continue
            try:
                with self._reader(file) as reader:
                    wanted = [
                        connection
                        for connection in reader.connections
                        if connection.topic in topics
                    ]
                    for connection, time, data in reader.messages(wanted) if wanted else ():
                        yield connection.topic, connection.msgtype, time, data
            except Exception:  # noqa: BLE001 - as above; the caller reports the loss
                self.damaged.add(file)

    def message(self, record: Record) -> Any:
        topic, kind, _, data = record
        store = _typestore(self._is_ros1)
        try:
            if self._is_ros1:
                return store.deserialize_ros1(data, kind)
            return store.deserialize_cdr(
                zstd.decompress(data) if data[:4] == _ZSTD_MAGIC else data, kind
            )
        except (SerdeError, zstd.ZstdError) as error:
            raise InputError(f"A message on {topic} in {self.path} is damaged.") from error

    def first(self, topic: str) -> Any:
        return next(map(self.message, self.records([topic])), None)
