"""A hand as a series of frames, each worked out by the engine, for a page that only draws."""

from poker.frames.build import replay, step_of
from poker.frames.shapes import Frame, Replay

__all__ = ["Frame", "Replay", "replay", "step_of"]
