"""A plain webcam: colour alone."""

from collections.abc import Iterator

import cv2

from segcap.errors import SetupError
from segcap.frame import Frame
from segcap_ros.camera_output import SourceNode


class Node(SourceNode):
    uses = ("camera_index", "compressed", "role")

    def frames(self) -> Iterator[Frame]:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        capture = cv2.VideoCapture(self.settings.camera_index, cv2.CAP_V4L2)
        try:
            while (picture := capture.read()[1]) is not None:
                yield Frame(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
        finally:
            capture.release()
        raise SetupError(
            f"The webcam /dev/video{self.settings.camera_index} gives no picture: check its cable, "
            "camera_index, and that you are in the `video` group."
        )
