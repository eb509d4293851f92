"""Joins `scene` with the picture that it describes, and publishes that with boxes and captions.

It needs message_filters and cv_bridge, so run it in a ROS workspace. Name your camera's topic with
`--ros-args -r /segcap/color/image_raw:=/camera/camera/color/image_raw`.
"""

from contextlib import suppress

import cv2
import rclpy
from cv_bridge import CvBridge
from message_filters import Subscriber, TimeSynchronizer
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image

from segcap_ros.msg import Scene

_GREEN = (0, 255, 0)


class BoxPainter(Node):
    def __init__(self) -> None:
        super().__init__("box_painter")
        self._bridge = CvBridge()
        self._publisher = self.create_publisher(Image, "boxes", 1)
        images = Subscriber(
            self, Image, "/segcap/color/image_raw", qos_profile=qos_profile_sensor_data
        )
        scenes = Subscriber(self, Scene, "/segcap/scene")
        # A scene carries its picture's exact stamp, so no tolerance is needed.
        self._pairs = TimeSynchronizer([images, scenes], 30)
        self._pairs.registerCallback(self._paint)

    def _paint(self, image: Image, scene: Scene) -> None:
        picture = self._bridge.imgmsg_to_cv2(image, "bgr8").copy()
        for segment in scene.segments:
            if segment.sure and segment.is_thing:
                x0, y0, x1, y1 = segment.box.tolist()
                text = segment.caption or segment.label
                cv2.rectangle(picture, (x0, y0), (x1, y1), _GREEN, 2)
                cv2.putText(picture, text, (x0 + 4, y0 + 16), cv2.FONT_HERSHEY_SIMPLEX, 0.5, _GREEN)
        self._publisher.publish(self._bridge.cv2_to_imgmsg(picture, "bgr8", image.header))


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(BoxPainter())
