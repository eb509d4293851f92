"""Describes one RGB-D frame from arrays, without ROS: `library_call.py COLOR.png DEPTH.png`."""

import sys

import numpy as np
from PIL import Image

from segcap import Camera, Frame, Pipeline

color = np.asarray(Image.open(sys.argv[1]).convert("RGB"))
depth = np.asarray(Image.open(sys.argv[2]))  # integers are millimetres, and floats metres
height, width = depth.shape
camera = Camera.from_field_of_view((width, height), 63)  # a Kinect's; use your own calibration

pipeline = Pipeline(detail="brief")
scene = pipeline.describe(Frame(color, depth, camera))
print(scene.text)
for segment in scene.segments:
    if segment.sure and segment.distance:
        print(f"  {segment.caption}: {segment.direction}, {segment.distance:.1f} m")
print(pipeline.ask("What is the nearest thing?"))
