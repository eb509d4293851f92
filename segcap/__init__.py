"""segcap tells a blind person what is around them. `Pipeline().describe(frame)` gives a `Scene`."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from segcap.camera import Camera
    from segcap.frame import Frame
    from segcap.pipeline import Pipeline
    from segcap.scene import Scene
    from segcap.settings import Settings
    from segcap.sources.inputs import open_input

__version__ = "0.1.0"
__all__ = ["Camera", "Frame", "Pipeline", "Scene", "Settings", "open_input"]


def __getattr__(name: str) -> Any:
    """Imports wait until they are needed, so that a node pays only for its own stage."""
    if name not in __all__:
        raise AttributeError(f"module 'segcap' has no attribute '{name}'")
    module = "sources.inputs" if name == "open_input" else name.lower()
    return getattr(importlib.import_module(f"segcap.{module}"), name)
