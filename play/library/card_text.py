"""What a level's card tells a player: its goal, their medal and their best."""

from pkgutil import resolve_name

from model.core.level import Level
from model.core.registry import GAMES, game_named, game_of, medals_for
from play.library.level_grid import CardStatus
from play.scores.benchmarks import BenchmarkFinder, known_benchmark
from play.scores.progress import progress_of, unfinished_match_path
from play.scores.records import personal_bests, stored_medals


def describe_goal(level: Level, finder: BenchmarkFinder) -> str:
    """Return par or the goal. If that has yet to be worked out, the finder is asked to."""
    if (benchmark := known_benchmark(level)) is None:
        finder.request(level)
    return medals_for(level).goal(level, benchmark or ())


def card_status(level: Level) -> CardStatus:
    medal, parts = stored_medals().get(level), []
    if unfinished_match_path(level).exists():
        parts.append("Unfinished")
    if medal:
        parts.append(medal.title())
    elif progress := progress_of(level):
        parts.append("✓ Won" if progress == "won" else "Played")
    if best := personal_bests().get(level):
        parts.append(f"best {medals_for(level).describe_score(best.score, game_of(level))}")
    if not parts and (note := GAMES[level.game].card_note):
        parts.append(resolve_name(note)(level))
    return CardStatus(" · ".join(parts), medal)


def describe_players(game: str) -> str:
    """Return how many play a game and how long it takes, as in "1–8 players · 3–10 min"."""
    counts, minutes = game_named(game).seat_counts, GAMES[game].minutes
    players = f"{counts[0]}–{counts[-1]}" if len(counts) > 1 else str(counts[0])
    players += " player" if counts[-1] == 1 else " players"
    return f"{players} · {minutes} min" if minutes else players
