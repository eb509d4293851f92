"""Photos, folders, calibrations and settings, as people really save them."""

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from segcap import Settings, open_input
from segcap.config_files import with_config
from segcap.datasets.labelme import read_labelme
from segcap.errors import InputError
from segcap.sources.calibration import read_camera

PICTURE = Image.fromarray(
    np.kron(
        np.array([[[200, 0, 0], [0, 150, 0]], [[0, 0, 250], [90, 90, 90]]], np.uint8),
        np.ones((32, 48, 1), np.uint8),
    )
)
CALIBRATION = (
    "image_width: 96\nimage_height: 64\ncamera_matrix:\n"
    "  data: [80, 0, 4.75e1, 0, 80.0, 31.5, 0, 0, 1]\n"
)


def frames(path, **settings):
    return [shot.load() for shot in open_input(path, Settings(**settings)).shots()]


def sideways(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PICTURE.rotate(90, expand=True).save(path, exif=exif, quality=98, subsampling=0)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("turned.JPG", sideways),
        ("with alpha.png", PICTURE.convert("RGBA").save),
        ("palette.png", PICTURE.quantize().save),
        ("चित्र.jpg", lambda path: PICTURE.convert("CMYK").save(path, quality=98)),
    ],
)
def test_photo_forms(tmp_path, name, save):
    save(tmp_path / name)
    [frame] = frames(tmp_path / name)
    assert np.abs(frame.color.astype(int) - PICTURE).mean() < 2


def test_a_16_bit_photo(tmp_path):
    gray = np.asarray(PICTURE)[..., 0]
    Image.fromarray(gray.astype(np.uint16) * 257).save(tmp_path / "deep.png")
    assert (frames(tmp_path / "deep.png")[0].color[..., 1] == gray).all()


def test_a_photo_past_the_limit_is_refused(tmp_path):
    Image.new("1", (9000, 9000)).save(tmp_path / "vast.png")
    with pytest.raises(InputError, match="64 megapixels"):
        frames(tmp_path / "vast.png")


def test_a_folder_is_read_in_natural_order_without_its_litter(tmp_path):
    for name in ("10.png", "2.png", "._2.png", "2.overlay.jpg"):
        PICTURE.save(tmp_path / name)
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    assert [(frame.source, frame.stamp) for frame in frames(tmp_path)] == [
        ("2.png", None),
        ("10.png", None),
    ]
    assert [frame.stamp for frame in frames(tmp_path, fps=4)] == [0, 0.25]


def test_8_bit_depth_needs_to_be_called_relative(tmp_path):
    PICTURE.save(tmp_path / "color.png")
    PICTURE.convert("L").save(tmp_path / "depth.png")
    with pytest.raises(InputError, match="--relative-depth"):
        frames(tmp_path / "color.png", depth=str(tmp_path / "depth.png"))
    assert frames(tmp_path / "color.png", depth=str(tmp_path / "depth.png"), relative_depth=True)[
        0
    ].relative_depth


def test_a_video_keeps_its_times(tmp_path):
    with av.open(str(tmp_path / "clip.mp4"), "w") as container:
        stream = container.add_stream("mpeg4", 5, width=96, height=64)
        for _ in range(4):
            container.mux(stream.encode(av.VideoFrame.from_image(PICTURE)))
        container.mux(stream.encode())
    assert [frame.stamp for frame in frames(tmp_path / "clip.mp4")] == pytest.approx(
        [0, 0.2, 0.4, 0.6]
    )


def test_tum_depth_is_in_its_own_units_and_always_found(data):
    shots = list(open_input(data / "tum").shots())
    assert len(shots) == 180
    assert all(
        0.5 < np.median(frame.depth[frame.depth > 0]) < 3.5
        for frame in (shot.load() for shot in shots[::20])
    )


def test_unregistered_folder(data):
    shot = next(iter(open_input(data / "unregistered").shots()))
    with pytest.raises(InputError, match="depth_to_color"):
        shot.load()
    depth = frames(data / "unregistered", depth_to_color="0.025 0 0 0 0 0 1")[0].depth
    assert not depth[:, :10].any()  # the depth camera's view is narrower
    assert (depth[60:180, 80:240] > 0).mean() > 0.8


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CALIBRATION,
        CALIBRATION.replace("\n", "\r\n"),
        CALIBRATION.upper(),
        CALIBRATION.replace("96", "96.0"),
    ],
)
def test_calibration_forms(tmp_path, text):
    (tmp_path / "camera.yaml").write_bytes(text.encode())
    camera = read_camera(tmp_path / "camera.yaml")
    assert (camera.width, camera.fx, camera.cx) == (96, 80, 47.5)


def test_real_calibration_without_a_distortion_model(data):
    assert read_camera(data / "bags/camera_info/kinect_rgb.yaml").fx > 500


@given(st.integers(0, len(CALIBRATION) - 1), st.text(":[]{},-# \n\t0.e&*", max_size=4))
def test_a_mangled_calibration_is_read_or_refused(tmp_path_factory, place, noise):
    path = tmp_path_factory.getbasetemp() / "mangled.yaml"
    path.write_text(CALIBRATION[:place] + noise + CALIBRATION[place + 1 :])
    try:
        camera = read_camera(path)
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert camera is None or camera.fx > 0


@pytest.mark.parametrize(
    "text",
    [
        "front_angle: 20\ndetail: brief\nrotation: 90\n",
        "\ufeffDetail: Brief\r\nfront_angle: 2e1\r\nrotation: '90'\r\n",
        "/**:\n  ros__parameters:\n    use_sim_time: true\n    front_angle: 20.0\n"
        "    detail: brief\n    rotation: 90\n",
    ],
)
def test_settings_files(tmp_path, text):
    (tmp_path / "settings.yaml").write_bytes(text.encode())
    assert with_config(Settings(), tmp_path / "settings.yaml") == Settings(
        front_angle=20, detail="brief", rotation=90
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"front_angel: 20", "nearest is 'front_angle'"),
        (b"front_angle: 200", "less than or equal to 80"),
        (b"detail: brief\ndetail: full", "given twice"),
        ("detail: brief".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_settings_name_the_cause(tmp_path, content, cause):
    (tmp_path / "settings.yaml").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        with_config(Settings(), tmp_path / "settings.yaml")


def test_every_real_labelme_file_is_read(data):
    read = {path.parent.name: read_labelme(path) for path in (data / "labelme").glob("*/*.json")}
    assert len(read) == 10
    assert all(picture.shape[:2] == ids.shape for picture, ids, _ in read.values())
    assert [name for name, (_, ids, _) in read.items() if not ids.any()] == ["flags_only"]
    assert "__ignore__" not in read["group_ids"][2].values()
