"""Messages, bags and scenes, made in code."""

import json
import math
from dataclasses import replace

import av
import numpy as np
from PIL import Image
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

from segcap import Camera, Frame
from segcap.arrays import resize_map, resize_picture
from segcap.frame import Header
from segcap.narration import waves
from segcap.scene import Attributes, Conditions, Relation, Scene, SceneSegment

ROS2, ROS1 = get_typestore(Stores.ROS2_JAZZY), get_typestore(Stores.ROS1_NOETIC)
if "tf2_msgs/msg/TFMessage" not in ROS1.types:
    ROS1.register(
        get_types_from_msg("geometry_msgs/TransformStamped[] transforms", "tf2_msgs/msg/TFMessage")
    )
COLOR = "/camera/color/image_raw"
DEPTH = "/camera/depth/image_raw"
INFO = "/camera/color/camera_info"
OPTICAL_FROM_BODY = (-0.5, 0.5, -0.5, 0.5)


def make(name, /, **fields):
    return ROS2.types[name.replace("/", "/msg/")](**fields)


def header(stamp=1.0, frame_id="optical"):
    seconds, nanoseconds = divmod(round(stamp * 1e9), 10**9)
    return make(
        "std_msgs/Header",
        stamp=make("builtin_interfaces/Time", sec=seconds, nanosec=nanoseconds),
        frame_id=frame_id,
    )


def image(pixels, encoding, stamp=1.0, frame_id="optical", padding=0):
    rows = np.ascontiguousarray(pixels).view(np.uint8).reshape(len(pixels), -1)
    rows = np.pad(rows, ((0, 0), (0, padding)), constant_values=77)
    return make(
        "sensor_msgs/Image",
        header=header(stamp, frame_id),
        height=pixels.shape[0],
        width=pixels.shape[1],
        encoding=encoding,
        is_bigendian=int(pixels.dtype.byteorder == ">"),
        step=rows.shape[1],
        data=rows.ravel(),
    )


def compressed(data, kind, stamp=1.0):
    return make(
        "sensor_msgs/CompressedImage",
        header=header(stamp),
        format=kind,
        data=np.frombuffer(data, np.uint8),
    )


def info(camera, stamp=1.0, frame_id="optical", **changes):
    matrix = camera.matrix()
    roi = make(
        "sensor_msgs/RegionOfInterest", x_offset=0, y_offset=0, height=0, width=0, do_rectify=False
    )
    message = make(
        "sensor_msgs/CameraInfo",
        header=header(stamp, frame_id),
        height=camera.height,
        width=camera.width,
        distortion_model="plumb_bob",
        d=np.array(camera.distortion, float),
        k=matrix.ravel(),
        r=np.eye(3).ravel(),
        p=np.pad(matrix, ((0, 0), (0, 1))).ravel(),
        binning_x=0,
        binning_y=0,
        roi=roi,
    )
    return replace(message, **changes)


def transform(parent, child, position=(0, 0, 0), orientation=(0, 0, 0, 1), stamp=1.0):
    shift = make("geometry_msgs/Vector3", **dict(zip("xyz", map(float, position), strict=True)))
    turn = make(
        "geometry_msgs/Quaternion", **dict(zip("xyzw", map(float, orientation), strict=True))
    )
    link = make("geometry_msgs/Transform", translation=shift, rotation=turn)
    stamped = make(
        "geometry_msgs/TransformStamped",
        header=header(stamp, parent),
        child_frame_id=child,
        transform=link,
    )
    return make("tf2_msgs/TFMessage", transforms=[stamped])


def millimetres(depth):
    return (depth * 1000).round().astype(np.uint16)


def camera_messages(frame, count, rate=10, start=100.0):
    """Topic, time and message, for a camera that keeps seeing `frame`."""
    for stamp in start + np.arange(count) / rate:
        yield INFO, stamp, info(frame.camera, stamp)
        yield DEPTH, stamp, image(millimetres(frame.depth), "16UC1", stamp)
        yield COLOR, stamp, image(frame.color, "rgb8", stamp)


def as_ros1(message):
    if not hasattr(message, "__msgtype__"):
        return message
    names = [name for name, _ in ROS1.fielddefs[message.__msgtype__][1]]
    return ROS1.types[message.__msgtype__](
        **{name: as_ros1(getattr(message, name.lower(), 0)) for name in names}
    )


def write_bag(path, entries, storage="MCAP", compression=None):
    if storage == "ROS1":
        writer = rosbag1.Writer(path)
        if compression:
            writer.set_compression(writer.CompressionFormat[compression])
    else:
        writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
        if compression:
            writer.set_compression(
                rosbag2.CompressionMode[compression], rosbag2.CompressionFormat.ZSTD
            )
    connections = {}
    with writer:
        for topic, time, message in entries:
            kind = message.__msgtype__
            if topic not in connections:
                connections[topic] = writer.add_connection(
                    topic, kind, typestore=ROS1 if storage == "ROS1" else ROS2
                )
            if storage == "ROS1":
                data = ROS1.serialize_ros1(as_ros1(message), kind)
            else:
                data = ROS2.serialize_cdr(message, kind)
            writer.write(connections[topic], round(time * 1e9), data)
    return path


def write_play(folder, garage, count):
    """LabelMe files of the garage, each cut a little differently."""
    folder.mkdir()
    for number in range(count):
        Image.fromarray(garage.color[number * 3 :, number * 4 :]).save(folder / f"{number}.jpg")
        corners = np.array([[110, 90], [690, 450]]) - [number * 4, number * 3]
        shape = {
            "label": "Rocinante the Steed",
            "points": corners.tolist(),
            "shape_type": "rectangle",
        }
        (folder / f"{number}.json").write_text(
            json.dumps({"imagePath": f"{number}.jpg", "shapes": [shape]})
        )
    return folder


def write_film(path, picture, seconds, sound):
    picture = picture[:, : picture.shape[1] // 2 * 2].copy()
    with av.open(str(path), "w") as film:
        video = film.add_stream("mpeg4", 2)
        audio = film.add_stream("pcm_s16le", waves.RATE, layout="mono")
        codec = video.codec_context
        codec.width, codec.height, codec.bit_rate = picture.shape[1], picture.shape[0], 2_000_000
        for _ in range(2 * seconds):
            film.mux(video.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
        chunk = av.AudioFrame.from_ndarray(sound[None], "s16", "mono")
        chunk.sample_rate = waves.RATE
        film.mux([*video.encode(), *audio.encode(chunk), *audio.encode()])


def shrunk(frame, size=(160, 108)):
    (fx, _, cx), (_, fy, cy), _ = frame.camera.matrix(size).tolist()
    return Frame(
        resize_picture(frame.color, size),
        resize_map(frame.depth, size),
        Camera(*size, fx, fy, cx, cy),
    )


def thing(
    number, label, degrees=0.0, distance=2.0, *, sure=True, area=0.05, is_thing=True, **attributes
):
    direction = "front" if abs(degrees) <= 15 else "left" if degrees > 0 else "right"
    return SceneSegment(
        number,
        label,
        is_thing,
        0.9,
        sure,
        (0, 0, 9, 9),
        area,
        direction,
        label,
        0.0,
        Attributes(**attributes),
        math.radians(degrees),
        0.0,
        distance,
    )


def scene_of(*segments, relations=(), **conditions):
    return Scene(
        Header(),
        "",
        segments,
        tuple(Relation(*each) for each in relations),
        Conditions(**{"vertical": "floor"} | conditions),
    )


def largest(segments, label):
    return max(
        (segment for segment in segments if segment.label == label),
        key=lambda segment: segment.area,
    )
