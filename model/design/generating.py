"""Make levels to order: one from a seed, or a gallery of them that differ."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import count
from typing import Any, get_args

from model.core.errors import Refused
from model.core.level import Level, Value
from model.core.options import options_of, with_option
from model.core.progress import Progress, no_progress
from model.core.registry import game_named
from model.design.generator import Facts, LevelOrder, Wanted, generator_of
from model.design.recipe import Recipe
from model.files.levels import validated_level
from model.lab.runner import wait_for, worker_count

# The most of their features that two levels of a gallery may share, and two variations of one.
_MAX_LIKENESS, _MAX_VARIATION_LIKENESS = 0.6, 0.87
_YES_NO = {"true": "yes", "false": "no", "1": "yes", "0": "no"}
_MAX_SETBACKS = 4  # candidates in a row that fail, or look like earlier ones


@dataclass(frozen=True)
class Candidate:
    """A generated level, with what it has of each wish, and the recipe that made it."""

    level: Level
    got: Facts
    recipe: Recipe
    features: frozenset[Hashable]

    def likeness(self, other: "Candidate") -> float:
        """Return the share of their features that the two levels have in common."""
        return len(self.features & other.features) / max(1, len(self.features | other.features))


def parse_order(game: str, wants: Iterable[tuple[str, Any]]) -> LevelOrder[Any]:
    """Return the order for these names and values. Each is a wish, or an option of the level."""
    generator = generator_of(game)
    level_type: type[Value] = game_named(game).level_type
    wishes_type: type[Value] = generator.wishes_type
    wishes, options = wishes_type(), {}
    wish_names = [each.name for each in options_of(wishes_type)]
    level_options = {each.name: each for each in options_of(level_type)}
    for name, value in wants:
        if name in wish_names:
            is_wanted, text = getattr(wishes, name) in get_args(Wanted), str(value).lower()
            wishes = with_option(wishes, name, _YES_NO.get(text, text) if is_wanted else text)
        elif name in level_options:
            options[name] = level_options[name].parse(value)
        else:
            raise Refused(
                f"a {generator.noun} has no wish {name!r:.40}; choose from "
                f"{', '.join(wish_names)}, or the options {', '.join(level_options)}"
            )
    return LevelOrder(game, wishes, options)


def generate(order: LevelOrder[Any], recipe: Recipe, progress: Progress = no_progress) -> Candidate:
    """Return a level that meets the order and has no problem. Raises `Refused` if none is found."""
    generator, game, why = generator_of(order.game), game_named(order.game), ""
    generator.check_order(order)
    for number in range(generator.max_attempts):
        progress(number)
        if made := generator.attempt(order, recipe, progress):
            level = validated_level(made[0])
            if not (problems := game.check(level)):
                return Candidate(level, made[1], recipe, generator.features(level))
            why = f". The last had this problem: {problems[0].message.rstrip('.')}"
        recipe = recipe.next_attempt()
    raise Refused(
        f"none of {generator.max_attempts} tries gave a {generator.noun} that meets all the "
        f"wishes; ask for less, or leave a wish open{why}"
    )


def fill_gallery(
    order: LevelOrder[Any],
    seed: int,
    executor: Executor,
    progress: Progress = no_progress,
    like: Candidate | None = None,
) -> Iterator[Candidate]:
    """Yield candidates that differ from each other, for as long as new ones are found.

    They come from `seed` and the seeds after it. With `like`, they are variations of that one.
    Raises `Refused` if there is not even one. Shut the executor down to drop the unfinished ones.
    """
    generator_of(order.game).check_order(order)
    recipes = map(like.recipe.varied if like else Recipe, count(seed))
    shown, limit = [like] if like else [], _MAX_VARIATION_LIKENESS if like else _MAX_LIKENESS
    pending, setbacks, failure = deque[Future[Candidate]](), 0, None
    while setbacks < _MAX_SETBACKS:
        while len(pending) <= worker_count(executor):
            pending.append(executor.submit(generate, order, next(recipes)))
        setbacks += 1
        try:
            error = wait_for(future := pending.popleft(), progress, len(shown))
        except Refused as refusal:
            failure = refusal
            continue
        if error:
            raise Refused(f"a worker failed: {error!s:.200}") from error
        if _is_new(candidate := future.result(), shown, limit):
            shown.append(candidate)
            setbacks = 0
            yield candidate
    if failure and len(shown) == bool(like):
        raise failure


def _is_new(candidate: Candidate, shown: Sequence[Candidate], limit: float) -> bool:
    title = candidate.level.title
    return all(candidate.likeness(each) <= limit and each.level.title != title for each in shown)
