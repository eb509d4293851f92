"""A caption for each segment: proposed by a language model, checked against the pixels."""
