"""A lesson as its file describes it. docs/lessons.md explains the format."""

import tomllib
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

import resources
from model.core.errors import Refused, with_path
from model.core.level import Level, Value
from model.core.registry import game_named
from model.files.levels import load_level

FOLDER = resources.FOLDER / "lessons"


class Step(Value, frozen=True):
    """One idea. The learner makes its `moves`, plays `until` something happens, or only reads."""

    title: str
    text: str
    touch_text: str = ""  # in place of `text`, in an exported page on a touch screen
    keys: str = ""  # how to do it from the keyboard
    point: str | tuple[float, float] | None = None  # a name that the guide knows, or a position
    moves: tuple[Any, ...] = ()  # the learner's actions, in order
    replies: tuple[Any, ...] = ()  # the opponent's. After these, its bot chooses
    until: str = ""  # "over", or an event that the guide knows. The clock runs only in such a step
    free: bool = False  # the learner may make any move
    otherwise: str = ""  # what to say about a move that was not asked for

    def __post_init__(self) -> None:
        if self.moves and self.until:
            raise ValueError("a step has `moves` or `until`, but not both")
        if self.free and not self.until:
            raise ValueError("a free step needs `until`")
        if not (self.is_reading or self.free or self.otherwise):
            raise ValueError("a step that turns moves back needs `otherwise`")

    @property
    def is_reading(self) -> bool:
        """Whether the step asks for nothing but a press of Next."""
        return not (self.moves or self.until)


class _Script(Value, frozen=True):
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    seed: Annotated[int, Meta(ge=0)] = 1
    opponent: str = ""
    opening_ticks: Annotated[int, Meta(ge=0)] = 0


@dataclass(frozen=True)
class Lesson:
    """A level made for teaching, and the steps that are played on it. The learner has seat 0."""

    level: Level
    steps: tuple[Step, ...]
    seed: int
    opponent: str  # the bot in the second seat, or "" if the learner plays alone
    opening_ticks: int  # how many pass before the first step


def load_lesson(game: str) -> Lesson:
    """Return a game's lesson. Raises `Refused`, naming the file, if it is missing or faulty."""
    level, path = load_level(FOLDER / f"{game}.gwlevel"), FOLDER / f"{game}.toml"
    with with_path(path):
        return parse_lesson(path.read_text(encoding="utf-8"), level)


def parse_lesson(text: str, level: Level) -> Lesson:
    """Return the lesson that a TOML text describes for a level. Raises `Refused`."""
    action_type = game_named(level.game).action_type

    def typed(actions: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(msgspec.convert(action, action_type) for action in actions)

    try:
        script = msgspec.convert(tomllib.loads(text), _Script)
        steps = tuple(
            replace(step, moves=typed(step.moves), replies=typed(step.replies))
            for step in script.steps
        )
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise Refused(str(error)) from error
    if not steps[-1].is_reading:
        raise Refused("the last step must be one to read, since its button ends the lesson")
    return Lesson(level, steps, script.seed, script.opponent, script.opening_ticks)
