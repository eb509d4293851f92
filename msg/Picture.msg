# What the picture itself does, with or without depth and calibration.
# Shares are of the upright picture, from its top left.
uint32 width  # pixels of the colour image
uint32 height
uint16 rotation  # degrees clockwise that turn it upright
float64 span  # radians across the upright picture; NaN without calibration
float64 light  # brightness of the stage or else of the whole, 0 to 1
float64 since  # stamp, in seconds, from which the view has been followed without a break
float64 pan  # shares that the view has slid to the right
float64 tilt  # and downwards
float64[] changes  # x0, y0, x1, y1 in shares, for each part that has just changed by itself
