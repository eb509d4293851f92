"""Reads a bag that was cut short, from its start, without the index that its end would hold."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from mcap.records import Channel, Message, Schema
from mcap.stream_reader import StreamReader
from rosbags.rosbag1.reader import Header, RecordType, decompressors, read_bytes, read_uint32

Record = tuple[str, str, int, bytes]
"""Topic, type, nanoseconds and serialised message."""


def _ros1(stream: BinaryIO, end: int, topics: dict[int, tuple[str, str]]) -> Iterator[Record]:
    while stream.tell() < end:
        header = Header.read(stream)
        operation, size = header.get_uint8("op"), read_uint32(stream)
        if operation == RecordType.CHUNK and header.get_string("compression") == "none":
            continue  # its records follow as they are, so even a broken chunk gives its first ones
        data = read_bytes(stream, size)
        if operation == RecordType.CHUNK:
            data = decompressors[header.get_string("compression")](data)
            yield from _ros1(io.BytesIO(data), len(data), topics)
        elif operation == RecordType.CONNECTION:
            kind = Header.read(io.BytesIO(size.to_bytes(4, "little") + data)).get_string("type")
            topics[header.get_uint32("conn")] = (
                header.get_string("topic"),
                kind.replace("/", "/msg/"),
            )
        elif operation == RecordType.MSGDATA:
            yield *topics[header.get_uint32("conn")], header.get_time("time"), data


def _mcap(stream: BinaryIO) -> Iterator[Record]:
    kinds, topics = {}, {}
    for record in StreamReader(stream).records:
        if isinstance(record, Schema):
            kinds[record.id] = record.name
        elif isinstance(record, Channel):
            topics[record.id] = record.topic, kinds.get(record.schema_id, "")
        elif isinstance(record, Message):
            yield *topics[record.channel_id], record.log_time, record.data


def _sqlite(path: Path) -> Iterator[Record]:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
        # SQLite otherwise refuses a file that is shorter than its header says.
        database.execute("PRAGMA writable_schema = ON")
        topics = {
            key: (name, kind)
            for key, name, kind in database.execute("SELECT id, name, type FROM topics")
        }
        for key, time, data in database.execute("SELECT topic_id, timestamp, data FROM messages"):
            yield *topics[key], time, data


def salvage(path: Path) -> Iterator[Record]:
    """Every message before the damage."""
    # Each reader, decompressor and unpacker has its own error for meeting the cut.
    with path.open("rb") as stream, suppress(Exception):
        if path.suffix == ".mcap":
            yield from _mcap(stream)
        elif path.suffix == ".db3":
            yield from _sqlite(path)
        else:
            stream.readline(64)
            yield from _ros1(stream, path.stat().st_size, {})
