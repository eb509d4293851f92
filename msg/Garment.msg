string name
string color
