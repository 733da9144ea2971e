"""A hand as a series of frames, each worked out by the engine, for a page that only draws."""

from poker.frames.build import before_the_deal, replay, step_of
from poker.frames.prompts import Prompt, prompt
from poker.frames.shapes import Frame, Replay

__all__ = ["Frame", "Prompt", "Replay", "before_the_deal", "prompt", "replay", "step_of"]
