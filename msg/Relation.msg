uint16 subject
string predicate  # on, under, above, behind, in_front_of or next_to
uint16 object
