"""The ROS 2 skin of segcap: nodes, their wiring, and the generated messages."""
