# What a frame's results rest on.
string sight  # clear; looking (no keyframe of this view yet); dark; blank
string depth  # metric, relative or none
bool calibrated
string vertical  # taken from: target_frame, floor, surface, walls, or camera (assumed level)
geometry_msgs/Pose viewpoint  # the listener: x forward, y left, z up
float64 floor_height  # the floor's z from the viewpoint; NaN if it is not in view
