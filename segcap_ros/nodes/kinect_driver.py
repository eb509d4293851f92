"""A Kinect v1: colour, depth registered to it in millimetres, and camera_info."""

from collections.abc import Iterator
from contextlib import closing

from segcap.frame import Frame
from segcap.sources.calibration import Calibration
from segcap.sources.kinect import FACTORY_CAMERA, Kinect
from segcap_ros.camera_output import SourceNode
from segcap_ros.health import WARN


class Node(SourceNode):
    uses = ("camera_index", "tilt", "camera_info", "compressed", "role")

    def configure(self) -> None:
        self._camera = Calibration(self.settings).choose(FACTORY_CAMERA, (640, 480))
        super().configure()

    def frames(self) -> Iterator[Frame]:
        with closing(Kinect(self.settings.camera_index)) as kinect:
            rough = "This libfreenect does not register depth, so the factory's values are used."
            self.health.report("registration", "" if kinect.registers_depth else rough, WARN)
            tilt = 0.0  # the motor levels by gravity, so it is left alone unless asked to move
            for color, depth in kinect.frames():
                if tilt != self.settings.tilt:
                    kinect.tilt(tilt := self.settings.tilt)
                yield Frame(color, depth, self._camera)
