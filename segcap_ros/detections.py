"""A scene message as `vision_msgs` detections, for nodes that know only those."""

import math
from typing import Any

from segcap_ros.convert import make


def _detection(kind: str, scene: Any, segment: Any) -> Any:
    result = make("vision_msgs/ObjectHypothesisWithPose")
    result.hypothesis.class_id, result.hypothesis.score = segment.label, segment.score
    result.pose.pose = segment.pose
    return make(f"vision_msgs/{kind}", header=scene.header, id=str(segment.id), results=[result])


def detections_2d(scene: Any) -> Any:
    detections = []
    for segment in scene.segments:
        detections.append(detection := _detection("Detection2D", scene, segment))
        x0, y0, x1, y1 = map(float, segment.box)
        detection.bbox.center.position.x = (x0 + x1) / 2
        detection.bbox.center.position.y = (y0 + y1) / 2
        detection.bbox.size_x, detection.bbox.size_y = x1 - x0, y1 - y0
    return make("vision_msgs/Detection2DArray", header=scene.header, detections=detections)


def detections_3d(scene: Any) -> Any:
    detections = []
    for segment in scene.segments:
        if not math.isnan(segment.distance):
            detections.append(detection := _detection("Detection3D", scene, segment))
            detection.bbox.center, detection.bbox.size = segment.pose, segment.size
    return make("vision_msgs/Detection3DArray", header=scene.header, detections=detections)
