# All that is known of one frame.
std_msgs/Header header  # the colour frame's stamp; its frame, or target_frame if that is set
string text  # the description, in the listener's language
SceneSegment[] segments
Relation[] relations
Conditions conditions
float64 keyframe_age  # seconds since the networks last saw the picture
Motion motion
Picture picture
