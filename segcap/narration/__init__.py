"""From a scene to words, and from words to sound."""
