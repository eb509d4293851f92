std_msgs/Header header
Segment[] segments
Placement[] placements  # one for each segment, in order
Conditions conditions
float64 keyframe_age  # seconds
Motion motion
Picture picture
