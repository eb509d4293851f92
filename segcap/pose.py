"""A rigid transform, in the form that messages and TF use."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from segcap.arrays import Array, Vector


@dataclass(frozen=True)
class Pose:
    position: Vector = (0.0, 0.0, 0.0)
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)  # x, y, z, w

    @classmethod
    def of(cls, rotation: Array, position: Array | Sequence[float]) -> "Pose":
        turn = cv2.Rodrigues(np.asarray(rotation, float))[0][:, 0]
        angle = float(np.linalg.norm(turn))
        x, y, z = (turn * np.sinc(angle / 2 / np.pi) / 2).tolist()
        px, py, pz = map(float, position)
        return cls((px, py, pz), (x, y, z, float(np.cos(angle / 2))))

    @property
    def rotation(self) -> Array:
        x, y, z, w = self.orientation
        cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        matrix: Array = np.eye(3) + 2 * (w * cross + cross @ cross) / (
            x * x + y * y + z * z + w * w
        )
        return matrix

    def apply(self, points: Array) -> Array:
        """Points of this frame, in its parent."""
        moved: Array = points @ self.rotation.T + self.position
        return moved

    def undo(self, points: Array) -> Array:
        """Points of the parent, in this frame."""
        moved: Array = (points - np.array(self.position)) @ self.rotation
        return moved
