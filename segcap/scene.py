"""What the stages hand to each other. Each type has a message of the same fields in `msg/`.

Lengths are metres and angles radians. What is not known is None.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from segcap.arrays import Array, Box, Rect, Vector, size_of, window
from segcap.camera import Camera
from segcap.frame import Header
from segcap.pose import Pose

Direction: TypeAlias = Literal["left", "front", "right"]
Spatial: TypeAlias = Literal["on", "under", "above", "behind", "in_front_of", "next_to"]
Learned: TypeAlias = Literal["wearing", "holding", "riding", "sitting_on"]
Predicate: TypeAlias = Spatial | Learned
Sight: TypeAlias = Literal["clear", "looking", "dark", "blank"]
"""`looking`: no keyframe of this view is ready yet. `dark`, `blank`: the picture shows nothing."""
Vertical: TypeAlias = Literal["target_frame", "floor", "surface", "walls", "camera"]
DepthKind: TypeAlias = Literal["metric", "relative", "none"]


@dataclass(frozen=True)
class Segment:
    """One thing or region. `id` is its track's, and its value in the id image."""

    id: int
    label: str
    is_thing: bool
    score: float
    sure: bool  # the label may be stated without a hedge
    box: Box = (0, 0, 0, 0)
    area: float = 0.0  # share of the picture
    color: str = ""  # measured; empty if it has no one colour
    revision: int = 0  # rises when the track changes so much that its caption is void
    name: str = ""  # from the cast file, if the match is sure


@dataclass(frozen=True)
class Motion:
    """The camera's pose in its own optical frame as that was at time `since`."""

    valid: bool = False
    since: float = 0.0
    pose: Pose = field(default_factory=Pose)


@dataclass(frozen=True)
class Picture:
    """What the picture itself does. Shares are of the upright picture, from its top left."""

    width: int = 640
    height: int = 480
    rotation: int = 0
    span: float | None = None  # radians across
    light: float = 0.5  # of the stage, or else of the whole
    since: float = 0.0  # when the view last broke off
    pan: float = 0.0  # shares that the view has slid to the right
    tilt: float = 0.0  # and downwards
    changes: tuple[float, ...] = ()  # four shares for each part that has just changed by itself

    @property
    def changed(self) -> list[Rect]:
        return list(zip(*[iter(self.changes)] * 4, strict=False))

    def shares(self, box: Box) -> Rect:
        x0 = box[0] / self.width
        x1 = box[2] / self.width
        y0 = box[1] / self.height
        y1 = box[3] / self.height
        for _ in range(self.rotation // 90):
            x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
        return x0, y0, x1, y1


@dataclass(frozen=True)
class Segmentation:
    """The segments of one frame, with what geometry needs, at working size."""

    header: Header
    segments: tuple[Segment, ...]
    ids: Array
    depth: Array | None
    depth_kind: DepthKind
    camera: Camera | None
    mount: Pose | None = None
    target_frame: str = ""
    rotation: int = 0
    sight: Sight = "clear"
    keyframe_age: float | None = 0.0
    motion: Motion = field(default_factory=Motion)
    picture: Picture = field(default_factory=Picture)


@dataclass(frozen=True)
class Keyframe:
    """A frame that the networks saw, turned upright, with what captions need."""

    header: Header
    segments: tuple[Segment, ...]  # the most pressing first: people, then near things
    ids: Array
    color: Array

    def crop(self, track: int) -> Array | None:
        """The picture around a track, or all of it for 0."""
        rows, columns = (self.ids == track).nonzero()
        if not (track and len(rows)):
            return None if track else self.color
        height, width = self.ids.shape
        rect = (
            columns.min() / width,
            rows.min() / height,
            (columns.max() + 1) / width,
            (rows.max() + 1) / height,
        )
        return self.color[window(rect, size_of(self.color))]


@dataclass(frozen=True)
class Garment:
    name: str
    color: str = ""


@dataclass(frozen=True)
class Attributes:
    """What a caption states, in English words. Empty where nothing is claimed."""

    name: str = ""  # closer than the label ("office chair"), or a guess at what has none
    color: str = ""
    material: str = ""
    posture: str = ""
    clothing: tuple[Garment, ...] = ()
    phrase: str = ""  # a user's own captioner's words, which are said as they are


@dataclass(frozen=True)
class Caption:
    id: int
    revision: int
    stamp: float  # of the keyframe that it describes
    text: str  # in English
    attributes: Attributes


@dataclass(frozen=True)
class CaptionArray:
    header: Header
    captions: tuple[Caption, ...]


@dataclass(frozen=True)
class Placement:
    """Where a segment is. The box's axes are right, down and away, with down the true vertical."""

    id: int
    direction: Direction
    azimuth: float | None = None  # positive to the left
    elevation: float | None = None
    distance: float | None = None  # the length of `center`
    center: Vector | None = None  # the robust centroid
    pose: Pose | None = None  # of the upright box's middle
    size: Vector | None = None  # width, height, depth
    touching: tuple[int, ...] = ()  # neighbours in the picture with no step in depth between
    hidden_by: tuple[int, ...] = ()  # neighbours in the picture that are nearer


@dataclass(frozen=True)
class Conditions:
    """What a frame's results rest on, so that a gap in them is never unexplained."""

    sight: Sight = "clear"
    depth: DepthKind = "metric"
    calibrated: bool = True
    vertical: Vertical = "camera"
    viewpoint: Pose = field(default_factory=Pose)  # the listener: x forward, y left, z up
    floor_height: float | None = None  # the floor's z from the viewpoint


@dataclass(frozen=True)
class PlacementArray:
    header: Header
    segments: tuple[Segment, ...]
    placements: tuple[Placement, ...]  # one for each segment, in order
    conditions: Conditions = field(default_factory=Conditions)
    keyframe_age: float | None = 0.0
    motion: Motion = field(default_factory=Motion)
    picture: Picture = field(default_factory=Picture)


@dataclass(frozen=True)
class Relation:
    subject: int
    predicate: Predicate
    object: int


@dataclass(frozen=True)
class RelationGraph:
    header: Header
    relations: tuple[Relation, ...]


@dataclass(frozen=True)
class SceneSegment:
    """A segment with its caption and placement."""

    id: int
    label: str
    is_thing: bool
    score: float
    sure: bool
    box: Box
    area: float
    direction: Direction
    caption: str | None = None
    caption_age: float | None = None  # None until the language model has written
    attributes: Attributes = field(default_factory=Attributes)
    azimuth: float | None = None
    elevation: float | None = None
    distance: float | None = None
    center: Vector | None = None
    pose: Pose | None = None
    size: Vector | None = None
    name: str = ""


@dataclass(frozen=True)
class Scene:
    """All that is known of one frame."""

    header: Header
    text: str
    segments: tuple[SceneSegment, ...]
    relations: tuple[Relation, ...] = ()
    conditions: Conditions = field(default_factory=Conditions)
    keyframe_age: float | None = 0.0
    motion: Motion = field(default_factory=Motion)
    picture: Picture = field(default_factory=Picture)


@dataclass(frozen=True)
class Utterance:
    """Something to say. It cuts off whatever is being said; empty text only does that."""

    header: Header
    text: str
    priority: int
    language: str
    tone: bool = False  # for an entrance that has to wait
