uint16 id
uint32 revision  # holds while the segment has this revision
float64 stamp  # of the keyframe that it describes, in seconds
string text  # in English
Attributes attributes
