# Something to say. It cuts off whatever is being said; empty text only does that.
uint8 NARRATION=0  # a sentence of the overview
uint8 EVENT=1
uint8 ENTRANCE=2  # or an exit, or the lights
uint8 REQUESTED=3
uint8 URGENT=4

std_msgs/Header header
string text
uint8 priority
string language
bool tone  # play the short tone for an entrance that has to wait
