# The camera's own motion, from optical flow and depth.
bool valid
float64 since  # stamp, in seconds, from which it has been followed without a break
geometry_msgs/Pose pose  # the optical frame now, in the optical frame then
