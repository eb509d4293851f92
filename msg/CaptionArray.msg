# The captions of a keyframe's tracks.
std_msgs/Header header
Caption[] captions
