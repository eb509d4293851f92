std_msgs/Header header
Relation[] relations
