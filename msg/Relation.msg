uint16 subject
string predicate  # on, under, above, behind, in_front_of or next_to;
# with `predicates`, also wearing, holding, riding or sitting_on
uint16 object
