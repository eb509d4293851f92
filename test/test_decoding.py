"""Every form of colour, depth and calibration message gives what the clean one gives."""

import struct
from dataclasses import replace

import cv2
import numpy as np
import pytest
from builders import OPTICAL_FROM_BODY, compressed, image, info, make, millimetres, transform
from hypothesis import given
from hypothesis import strategies as st

from segcap import Camera, Settings
from segcap.errors import InputError
from segcap.frame import clean_depth
from segcap.pose import Pose
from segcap.sources.assembly import DepthError, FrameAssembler, Pair
from segcap.sources.calibration import camera_from_message
from segcap.sources.images import decode_color, decode_depth
from segcap.sources.transforms import TransformTree

RGB = np.dstack(
    [np.full((48, 64), 200), np.tile(np.arange(64) + 40, (48, 1)), np.full((48, 64), 30)]
).astype(np.uint8)
TWO_METRES = np.full((48, 64), 2.0, np.float32)
CAMERA = Camera(64, 48, 50, 50, 31.5, 23.5)


def bayer(order):
    mosaic = np.zeros((48, 64), np.uint8)
    for cell, channel in enumerate(order):
        mosaic[cell // 2 :: 2, cell % 2 :: 2] = RGB[
            cell // 2 :: 2, cell % 2 :: 2, "rgb".index(channel)
        ]
    return image(mosaic, f"bayer_{order}8")


def encoded(suffix, pixels):
    return cv2.imencode(suffix, pixels)[1].tobytes()


COLOURS = {
    "rgb8": image(RGB, "rgb8"),
    "bgr8": image(RGB[..., ::-1], "bgr8"),
    "rgba8": image(cv2.cvtColor(RGB, cv2.COLOR_RGB2RGBA), "rgba8"),
    "bgra8": image(cv2.cvtColor(RGB, cv2.COLOR_RGB2BGRA), "bgra8"),
    "rgb16": image(RGB.astype(np.uint16) * 257, "rgb16"),
    "uyvy": image(cv2.cvtColor(RGB, cv2.COLOR_RGB2YUV_UYVY), "yuv422"),
    "yuyv": image(cv2.cvtColor(RGB, cv2.COLOR_RGB2YUV_YUY2), "yuv422_yuy2"),
    "padded": image(RGB, "rgb8", padding=5),
    "jpeg": compressed(encoded(".jpg", RGB[..., ::-1]), "rgb8; jpeg compressed bgr8"),
    "bare jpg": compressed(encoded(".jpg", RGB[..., ::-1]), "jpg"),
    "png": compressed(encoded(".png", RGB[..., ::-1]), "bgr8; png compressed bgr8"),
    **{order: bayer(order) for order in ("rggb", "bggr", "gbrg", "grbg")},
}
DEPTHS = {
    "16UC1": image(millimetres(TWO_METRES), "16UC1"),
    "mono16": image(millimetres(TWO_METRES), "mono16"),
    "32FC1": image(TWO_METRES, "32FC1"),
    "big-endian 16": image(millimetres(TWO_METRES).astype(">u2"), "16UC1"),
    "big-endian 32": image(TWO_METRES.astype(">f4"), "32FC1"),
    "padded": image(millimetres(TWO_METRES), "16UC1", padding=6),
    "png": compressed(encoded(".png", millimetres(TWO_METRES)), "16UC1; png compressed "),
    "compressedDepth": compressed(
        bytes(12) + encoded(".png", millimetres(TWO_METRES)), "16UC1; compressedDepth"
    ),
    "quantised": compressed(
        struct.pack("<iff", 0, 10100, -1009)
        + encoded(".png", (10100 / TWO_METRES - 1009).astype(np.uint16)),
        "32FC1; compressedDepth png",
    ),
}


@pytest.mark.parametrize("form", COLOURS)
def test_colour_forms(form):
    assert np.abs(decode_color(COLOURS[form], "It").astype(int) - RGB).mean() < 2


@pytest.mark.parametrize("form", DEPTHS)
def test_depth_forms_give_two_metres(form):
    np.testing.assert_allclose(clean_depth(decode_depth(DEPTHS[form], "It")), 2, atol=1e-3)


def test_invalid_depth_is_left_out():
    assert not clean_depth(np.array([[0, np.nan, np.inf, -np.inf, -1]], np.float32)).any()
    assert not clean_depth(np.array([[0, 65535]], np.uint16)).any()


@pytest.mark.parametrize(
    ("decode", "message", "cause"),
    [
        (decode_depth, image(RGB, "rgb8"), "colourised rgb8"),
        (decode_depth, COLOURS["jpeg"], "colour picture"),
        (decode_color, replace(image(RGB, "rgb8"), height=49), "too few"),
        (decode_color, replace(image(RGB, "rgb8"), width=60000, height=60000), "limits"),
        (decode_color, image(RGB, "sparkles"), "unknown encoding"),
        (decode_color, image(TWO_METRES, "32FC1"), "not a picture"),
    ],
)
def test_refusals_name_the_cause(decode, message, cause):
    with pytest.raises(InputError, match=cause):
        decode(message, "It")


@given(
    st.binary(max_size=60),
    st.sampled_from(
        ["jpeg", "16UC1; compressedDepth", "32FC1; compressedDepth", "bayer_rggb8; jpeg"]
    ),
)
def test_garbage_is_refused_and_never_crashes(data, kind):
    for decode in (decode_color, decode_depth):
        with pytest.raises(InputError):
            decode(compressed(b"\x89PNG\r\n\x1a\n" + data, kind), "It")


@pytest.mark.parametrize(
    "changes", [{"k": np.zeros(9)}, {"p": np.zeros(12)}, {"binning_x": 2, "binning_y": 2}]
)
def test_calibration_forms(changes):
    assert camera_from_message(info(CAMERA, stamp=0, **changes)) == CAMERA


def test_a_region_of_interest_keeps_each_pixels_ray():
    roi = make(
        "sensor_msgs/RegionOfInterest",
        x_offset=10,
        y_offset=4,
        height=32,
        width=40,
        do_rectify=False,
    )
    camera = camera_from_message(info(CAMERA, roi=roi))
    np.testing.assert_allclose(camera.rays((40, 32)), CAMERA.rays((64, 48))[4:36, 10:50], atol=1e-6)


def assembled(depth_message, depth_camera=None, camera=CAMERA, links=(), **settings):
    assembler = FrameAssembler(Settings(**settings), "/color", "/depth")
    assembler.add_info(info(camera) if camera else info(CAMERA, k=np.zeros(9), p=np.zeros(12)))
    if depth_camera:
        assembler.add_depth_info(info(depth_camera))
    for link in links:
        assembler.transforms.add(link.transforms, static=True)
    return assembler.frame(Pair(image(RGB, "rgb8"), depth_message, 0))


def test_a_blank_calibration_invents_nothing_unless_given_a_field_of_view():
    assert assembled(DEPTHS["16UC1"], camera=None).camera is None
    assert assembled(DEPTHS["16UC1"], camera=None, field_of_view=90).camera.fx == pytest.approx(32)


@pytest.mark.parametrize(
    "extrinsics",
    [{"depth_to_color": "0.2 0 0 0 0 0 1"}, {"links": [transform("optical", "ir", (0.2, 0, 0))]}],
)
def test_unregistered_depth_is_moved_to_where_colour_sees_it(extrinsics):
    depth = np.full((48, 64), 4, np.float32)
    depth[20:28, 28:36] = 1
    frame = assembled(
        image(depth, "32FC1", frame_id="ir"), Camera(64, 48, 60, 60, 31.5, 23.5), **extrinsics
    )
    near = np.argwhere(np.isclose(frame.depth, 1))
    assert frame.camera.rays(frame.depth.shape[::-1])[tuple(near.T)].mean(0) == pytest.approx(
        [0.2, 0, 1], abs=0.02
    )
    assert len(near) / frame.depth.size == pytest.approx(64 * (50 / 60) ** 2 / depth.size, rel=0.3)


def test_unregistered_depth_without_extrinsics_names_the_drivers_option():
    with pytest.raises(DepthError, match="align_depth"):
        assembled(image(TWO_METRES, "32FC1", frame_id="ir"), Camera(64, 48, 60, 60, 31.5, 23.5))


def test_transforms_are_chained_and_interpolated():
    tree = TransformTree()
    tree.add(transform("head", "optical", orientation=OPTICAL_FROM_BODY).transforms, static=True)
    for stamp, height in ((1.0, 1), (1.2, 2)):
        tree.add(transform("/base", "head", (0, 0, height), stamp=stamp).transforms, static=False)
    pose = tree.lookup("base", "optical", 1.1)
    assert pose.apply(np.array([0, 0, 2.0])) == pytest.approx([2, 0, 1.5])
    assert tree.lookup("optical", "base", 1.1).apply(np.array([2, 0, 1.5])) == pytest.approx(
        [0, 0, 2]
    )
    with pytest.raises(InputError, match=r"from 'base' to 'head'.*late"):
        tree.lookup("base", "optical", 5)
    with pytest.raises(InputError, match="nothing joins 'base' to 'map'"):
        tree.lookup("map", "optical", 1.1)


@given(st.tuples(*[st.floats(-3, 3)] * 3))
def test_a_pose_keeps_its_rotation(turn):
    rotation = cv2.Rodrigues(np.array(turn))[0]
    np.testing.assert_allclose(Pose.of(rotation, (0, 0, 0)).rotation, rotation, atol=1e-4)
