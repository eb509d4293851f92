"""A scene as RViz markers, and a frame's labelled points as a cloud."""

import array
from typing import Any

import numpy as np
from geometry_msgs.msg import Point, Vector3
from sensor_msgs.msg import PointCloud2, PointField
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from segcap.render.cloud import boxed, labelled_points
from segcap.render.palette import color_of, palette
from segcap.scene import Scene, Segmentation
from segcap_ros.convert import to_message

_LIFETIME_SECONDS = 2  # so that nothing stays in view when the graph stops


def _point(xyz: Any) -> Any:
    return Point(x=float(xyz[0]), y=float(xyz[1]), z=float(xyz[2]))


def markers(scene: Scene) -> Any:
    header, up = to_message(scene.header), scene.conditions.viewpoint.rotation[:, 2]
    # The clearing marker has a namespace of its own, as RViz refuses a repeated (namespace, id).
    found = [Marker(header=header, ns="clear", action=Marker.DELETEALL)]

    def add(
        namespace: str,
        number: int,
        kind: int,
        scale: Any,
        color: Any,
        alpha: float = 1.0,
        **fields: Any,
    ) -> Any:
        red, green, blue = (channel / 255 for channel in color)
        x, y, z = (max(float(side), 0.01) for side in scale)
        found.append(
            Marker(
                header=header,
                ns=namespace,
                id=number,
                type=kind,
                scale=Vector3(x=x, y=y, z=z),
                color=ColorRGBA(r=red, g=green, b=blue, a=alpha),
                **fields,
            )
        )
        found[-1].lifetime.sec = _LIFETIME_SECONDS
        return found[-1]

    places, white = {}, (255, 255, 255)
    for segment, pose, size in boxed(scene):
        places[segment.id] = np.array(pose.position)
        add(
            "boxes",
            segment.id,
            Marker.CUBE,
            size,
            color_of(segment.id),
            0.35,
            pose=to_message(pose),
        )
        text = segment.caption or segment.label
        label = add(
            "labels", segment.id, Marker.TEXT_VIEW_FACING, (0.03, 0, 0.09), white, text=text
        )
        label.pose.position = _point(places[segment.id] + up * (size[1] / 2 + 0.08))
    for number, relation in enumerate(scene.relations):
        if relation.subject in places and relation.object in places:
            ends = places[relation.subject], places[relation.object]
            add(
                "relations",
                number,
                Marker.ARROW,
                (0.015, 0.04, 0.08),
                (255, 220, 0),
                points=list(map(_point, ends)),
            )
            name = add(
                "predicates",
                number,
                Marker.TEXT_VIEW_FACING,
                (0.02, 0, 0.06),
                (255, 220, 0),
                text=relation.predicate.replace("_", " "),
            )
            name.pose.position = _point(sum(ends) / 2)
    return MarkerArray(markers=found)


def cloud(view: Segmentation) -> Any:
    points, ids = labelled_points(view)
    rows = np.empty((len(points), 5), np.uint32)
    rows[:, :3] = points.view(np.uint32)
    rows[:, 3] = palette()[ids] @ np.array([1 << 16, 1 << 8, 1])
    rows[:, 4] = ids
    kinds = dict.fromkeys(("x", "y", "z", "rgb"), PointField.FLOAT32) | {"label": PointField.UINT32}
    return PointCloud2(
        header=to_message(view.header),
        height=1,
        width=len(rows),
        fields=[
            PointField(name=name, offset=4 * index, datatype=kind, count=1)
            for index, (name, kind) in enumerate(kinds.items())
        ],
        point_step=rows.strides[0],
        row_step=rows.nbytes,
        data=array.array("B", rows.tobytes()),
        is_dense=True,
    )
