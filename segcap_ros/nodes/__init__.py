"""One file a node. Each converts a message, calls its stage in `segcap`, and publishes."""
