# A segment with its caption and placement. Metres and radians; NaN for what is not known.
uint16 id  # of its track
string label
bool is_thing
float64 score
bool sure  # the label may be stated without a hedge
int32[4] box  # x0, y0, x1, y1 in pixels of the colour image
float64 area  # share of the picture
string direction  # left, front or right
string caption  # in English; its measured colour and label until the language model has written
float64 caption_age  # seconds; NaN until then
Attributes attributes
float64 azimuth  # about the true vertical, positive to the left
float64 elevation
float64 distance  # the length of `center`
geometry_msgs/Point center  # the robust centroid
geometry_msgs/Pose pose  # of the upright box's middle: x right, y down, z away
geometry_msgs/Vector3 size  # width, height, depth
string name  # from the cast file; empty unless the match is sure
