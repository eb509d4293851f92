# What a caption states, in English words. Empty where nothing is claimed.
string name  # closer than the label ("office chair"), or a guess at what has none
string color
string material
string posture  # standing, sitting or lying
Garment[] clothing
string phrase  # a user's own captioner's words, which are said as they are
