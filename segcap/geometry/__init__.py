"""Where segments are: directions, upright boxes, and the relations between them."""
