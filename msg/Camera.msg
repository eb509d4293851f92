# Intrinsics in pixels of a picture `width` by `height`; width 0 if not calibrated.
uint32 width
uint32 height
float64 fx
float64 fy
float64 cx
float64 cy
float64[] distortion  # in OpenCV's order
bool fisheye
