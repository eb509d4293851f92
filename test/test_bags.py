import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from builders import DEPTH, OPTICAL_FROM_BODY, camera_messages, image, shrunk, transform, write_bag

from segcap import Settings, open_input
from segcap.errors import InputError


@pytest.fixture(scope="module")
def small(garage):
    return shrunk(garage)


def frames(path, **settings):
    return [shot.load() for shot in open_input(path, Settings(**settings)).shots()]


def assert_whole(path, small, count=6):
    found = frames(path)
    assert [frame.stamp for frame in found] == pytest.approx(100 + np.arange(count) / 10)
    for frame in found:
        assert (frame.color == small.color).all()
        np.testing.assert_allclose(frame.depth, small.depth, atol=1e-3)
        assert frame.camera == small.camera


@pytest.mark.parametrize(
    ("storage", "compression"),
    [
        ("ROS1", None),
        ("ROS1", "LZ4"),
        ("ROS1", "BZ2"),
        ("SQLITE3", None),
        ("SQLITE3", "FILE"),
        ("SQLITE3", "MESSAGE"),
        ("MCAP", None),
        ("MCAP", "STORAGE"),
    ],
)
def test_every_storage(tmp_path, small, storage, compression):
    assert_whole(
        write_bag(
            tmp_path / ("a.bag" if storage == "ROS1" else "a"),
            camera_messages(small, 6),
            storage,
            compression,
        ),
        small,
    )


@pytest.mark.parametrize(("storage", "suffix"), [("SQLITE3", "db3"), ("MCAP", "mcap")])
def test_split_bare_and_without_metadata(tmp_path, small, storage, suffix):
    entries, split = list(camera_messages(small, 6)), tmp_path / "split #1"
    split.mkdir()
    for number, part in ((2, entries[:8]), (10, entries[8:])):
        shutil.copy(
            write_bag(tmp_path / str(number), part, storage) / f"{number}.{suffix}",
            split / f"bag_{number}.{suffix}",
        )
    assert_whole(split, small)
    assert_whole(split / f"bag_2.{suffix}", small, 2)


def test_without_type_definitions(tmp_path, small):
    bag = write_bag(tmp_path / "old", camera_messages(small, 6), "SQLITE3")
    with closing(sqlite3.connect(bag / "old.db3")) as database:
        database.executescript(
            "DROP TABLE message_definitions; UPDATE schema SET schema_version = 3"
        )
    assert_whole(bag, small)


@pytest.mark.parametrize(
    ("storage", "file"), [("ROS1", "cut.bag"), ("SQLITE3", "cut/cut.db3"), ("MCAP", "cut/cut.mcap")]
)
def test_a_bag_cut_short_gives_its_start_and_reports_the_loss(tmp_path, small, storage, file):
    bag = write_bag(tmp_path / file.split("/")[0], camera_messages(small, 60), storage)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:3_300_000])
    found = []
    with pytest.raises(InputError, match="cut short"):
        found.extend(shot.load() for shot in open_input(bag).shots())
    assert 20 < len(found) < 40
    assert (found[-1].color == small.color).all()


def test_two_cameras_are_listed_and_one_can_be_picked(tmp_path, small):
    entries = [
        (topic.replace("/camera", side), *rest)
        for topic, *rest in camera_messages(small, 2)
        for side in ("/front", "/rear")
    ]
    bag = write_bag(tmp_path / "two", entries)
    with pytest.raises(
        InputError, match=r"/front/color/image_raw, /rear/color/image_raw.*--color-topic"
    ):
        open_input(bag)
    assert all(
        frame.depth is not None and frame.camera
        for frame in frames(bag, color_topic="/rear/color/image_raw")
    )


def test_no_camera_lists_the_topics(tmp_path):
    with pytest.raises(InputError, match=r"--color-topic.*/tf"):
        open_input(write_bag(tmp_path / "none", [("/tf", 1, transform("a", "b"))]))


def test_registered_depth_is_preferred(tmp_path, small):
    entries = [
        (topic.replace("/depth/", "/aligned_depth_to_color/"), *rest)
        for topic, *rest in camera_messages(small, 6)
    ]
    entries += [
        (DEPTH, 100.6, image(np.ones((48, 64), np.uint16), "16UC1")),
        ("/camera/infra1/image_rect_raw", 100.6, image(small.color[..., 0], "mono8")),
    ]
    assert_whole(write_bag(tmp_path / "realsense", entries), small)


def test_colour_under_a_depth_cameras_name_is_still_colour(tmp_path, small):
    entries = [
        (topic.replace("/camera", "/depth_camera", 1), *rest)
        for topic, *rest in camera_messages(small, 6)
    ]
    assert_whole(write_bag(tmp_path / "gazebo", entries), small)


def test_the_target_frame_comes_from_tf_static_wherever_it_was_recorded(tmp_path, small):
    link = "/tf_static", 101, transform("base", "optical", (0, 0, 1), OPTICAL_FROM_BODY)
    bag = write_bag(tmp_path / "robot", [*camera_messages(small, 3), link])
    assert frames(bag, target_frame="base")[0].mount.position == pytest.approx((0, 0, 1))
    with pytest.raises(InputError, match="no link between 'optical' and 'map'"):
        frames(bag, target_frame="map")


def test_skewed_depth_is_paired_and_reported(tmp_path, small, caplog):
    entries = list(camera_messages(small, 6))
    for topic, _, message in entries:
        message.header.stamp.nanosec += 30_000_000 * (topic == DEPTH)
        message.header.stamp.sec += topic == DEPTH
    assert all(frame.depth is not None for frame in frames(write_bag(tmp_path / "skew", entries)))
    assert "+1.0 s" in caplog.text


def test_real_bags(data):
    bags = data / "bags/ros1"
    assert frames(bags / "raspicam_compressed.bag")[0].camera.width == 1280
    with pytest.raises(InputError, match="--color-topic"):
        open_input(bags / "spot_raw.bag")
    raw, packed = (
        frames(bags / name, color_topic="/spot/camera/hand_color/image")[0]
        for name in ("spot_raw.bag", "spot_compressed.bag")
    )
    assert np.abs(raw.color.astype(int) - packed.color).mean() < 6
    assert raw.depth is None  # the bag's depth is another camera's
