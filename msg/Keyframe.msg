# A frame that the networks saw, turned upright.
std_msgs/Header header
Segment[] segments  # the most pressing first: people, then near things
sensor_msgs/Image ids  # 16UC1
sensor_msgs/Image color  # rgb8, at most 640 pixels a side
