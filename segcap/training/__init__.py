"""Training of the weights that we ship."""
