"""Pictures of a scene, for sighted developers and helpers."""
