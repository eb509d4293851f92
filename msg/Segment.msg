# One thing or region.
uint16 id  # of its track, and its value in the id image
string label
bool is_thing
float64 score
bool sure  # the label may be stated without a hedge
int32[4] box  # x0, y0, x1, y1 in pixels of the colour image
float64 area  # share of the picture
string color  # measured; empty if it has no one colour
uint32 revision  # rises when the track changes so much that its caption is void
string name  # from the cast file; empty unless the match is sure
