# Where a segment is. Metres and radians; NaN for what is not known.
uint16 id
string direction  # left, front or right
float64 azimuth  # about the true vertical, positive to the left
float64 elevation
float64 distance  # the length of `center`
geometry_msgs/Point center  # the robust centroid
geometry_msgs/Pose pose  # of the upright box's middle: x right, y down, z away
geometry_msgs/Vector3 size  # width, height, depth
uint16[] touching  # neighbours in the picture with no step in depth between
uint16[] hidden_by  # neighbours in the picture that are nearer
