# Something to say. It cuts off whatever is being said; empty text only does that.
uint8 NARRATION=0
uint8 REQUESTED=1
uint8 URGENT=2

std_msgs/Header header
string text
uint8 priority
string language
