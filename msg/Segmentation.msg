# The segments of one frame, with what geometry needs. Images are at most 320 pixels a side.
std_msgs/Header header
Segment[] segments
sensor_msgs/Image ids  # 16UC1; 0 for none
sensor_msgs/Image depth  # 32FC1, registered; 0 for no reading; empty if there is none
string depth_kind  # metric, relative or none
Camera camera
geometry_msgs/Pose mount  # the optical frame in target_frame; NaN if that is not set
string target_frame
uint16 rotation  # degrees clockwise that turn the picture upright
string sight  # see Conditions
float64 keyframe_age  # seconds
Motion motion
Picture picture
