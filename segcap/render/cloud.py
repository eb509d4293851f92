"""The labelled point cloud: as arrays for RViz, and through Open3D as a PLY file or a window."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from segcap import taxonomy
from segcap.arrays import Array, Vector
from segcap.cloud.points import back_project
from segcap.errors import InputError, SetupError
from segcap.pose import Pose
from segcap.render.palette import color_of, palette
from segcap.scene import Scene, SceneSegment, Segmentation


def labelled_points(view: Segmentation) -> tuple[Array, Array]:
    """Points in the optical frame, and the segment id of each."""
    if view.depth is None or view.camera is None or view.depth_kind != "metric":
        raise InputError("A point cloud needs depth in metres and a calibrated camera.")
    read = view.depth > 0
    return back_project(view.depth, view.camera)[read], view.ids[read]


def boxed(scene: Scene) -> list[tuple[SceneSegment, Pose, Vector]]:
    """The segments whose boxes are worth drawing in 3D."""
    return [
        (s, s.pose, s.size)
        for s in scene.segments
        if s.pose and s.size and s.sure and not taxonomy.find(s.label).is_scenery
    ]


def _open3d() -> Any:
    try:
        import open3d
    except ImportError as error:
        raise SetupError(
            f'Open3D cannot be loaded ({error}): run `pip install ".[open3d]"` in segcap\'s folder.'
        ) from error
    return open3d


def _cloud(view: Segmentation) -> Any:
    points, ids = labelled_points(view)
    open3d = _open3d()
    cloud = open3d.t.geometry.PointCloud(
        open3d.core.Tensor((view.mount.apply(points) if view.mount else points).astype(np.float32))
    )
    cloud.point.colors = open3d.core.Tensor(palette()[ids])
    cloud.point.label = open3d.core.Tensor(ids.astype(np.int32)[:, None])
    return cloud


def write_ply(view: Segmentation, path: Path) -> None:
    if not _open3d().t.io.write_point_cloud(str(path), _cloud(view)):
        raise InputError(f"{path} cannot be written.")


def show(view: Segmentation, scene: Scene) -> None:
    """Open a window with the cloud and its boxes, until the user closes it."""
    open3d = _open3d()
    window = open3d.visualization.Visualizer()
    if not window.create_window("segcap", 1024, 768):
        raise SetupError(
            "--show needs a display with OpenGL; --save ply writes the cloud to a file."
        )
    window.add_geometry(_cloud(view).to_legacy())
    for segment, pose, size in boxed(scene):
        box = open3d.geometry.OrientedBoundingBox(
            pose.position, pose.rotation, np.maximum(size, 0.01)
        )
        box.color = np.divide(color_of(segment.id), 255)
        window.add_geometry(box)
    forward, _, up = scene.conditions.viewpoint.rotation.T
    window.get_view_control().set_front(0.4 * up - forward)
    window.get_view_control().set_up(up)
    while window.poll_events():  # `run` would be deaf to Ctrl-C
        window.update_renderer()
        time.sleep(0.02)
    window.destroy_window()
