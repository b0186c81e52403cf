"""`paipu simulate`: have seeded bots play matches, and print them as a record."""

import sys
from typing import Any

import click
import msgspec

from events.games import GAME_NAMES
from events.model.decode import load
from events.model.malformed import Malformed
from projections.games import game_named
from projections.games.cast import BIASES, Bias, Cast, signals_of
from projections.games.simulator import hall
from service.cli.progress import progress

DEFAULT_MATCHES = 10
# A match of this many deals stays well within the events that a match may have.
MOST_DEALS = 1000
MOST_NAMES = 1_000_000
# Rooms and players: of a hall, and of one room in which the players meet often enough to be judged.
HALL, ONE_ROOM = (20, 200), (1, 12)


@click.command()
@click.option("--game", type=click.Choice(GAME_NAMES), help="Play only this game.")
@click.option(
    "--matches", type=click.IntRange(1), metavar="N", help=f"How many.  [default: {DEFAULT_MATCHES}]"
)
@click.option(
    "--events", type=click.IntRange(1), metavar="N", help="Play whole matches until there are N events."
)
@click.option(
    "--deals",
    type=click.IntRange(1, MOST_DEALS),
    metavar="N",
    help="Deals in each match, unless its rules end it sooner; then nobody quits.",
)
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed gives the same bytes.")
@click.option(
    "--rooms",
    type=click.IntRange(1, MOST_NAMES),
    metavar="N",
    help=f"Rooms to play in.  [default: {HALL[0]}, or {ONE_ROOM[0]} with mixed skill]",
)
@click.option(
    "--players",
    type=click.IntRange(4, MOST_NAMES),
    metavar="N",
    help=f"Players to seat.  [default: {HALL[1]}, or {ONE_ROOM[1]} with mixed skill]",
)
@click.option(
    "--faulty",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="The share of matches with one planted fault.  [default: 0, or 1 with --fault]",
)
@click.option("--fault", metavar="CODE", help="Plant only faults with this finding code.")
@click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set an option of --game, leaving the rest at their defaults. May be repeated.",
)
@click.option(
    "--mixed-skill",
    is_flag=True,
    help="Seat weak players, careful ones, some who leave a bot to play, and friends who always sit "
    "together, and shuffle fairly. --cheat and --bias imply it.",
)
@click.option(
    "--cheat",
    "cheats",
    multiple=True,
    metavar="SIGNAL",
    help="Plant a cheating pair: feeding (Wuhan Mahjong), soft_play or shared_hands (Guandan). "
    "player-1 helps player-2; repeated, player-3 helps player-4, and so on.",
)
@click.option(
    "--cheat-rate",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="The share of its chances that a cheat takes.  [default: 1]",
)
@click.option(
    "--bias",
    type=click.Choice(BIASES),
    help="Deal the best of three shuffles for player-1 or for the table, or hardly shuffle at all.",
)
def command(
    game: str | None,
    matches: int | None,
    events: int | None,
    deals: int | None,
    seed: int,
    rooms: int | None,
    players: int | None,
    faulty: float | None,
    fault: str | None,
    settings: tuple[str, ...],
    mixed_skill: bool,
    cheats: tuple[str, ...],
    cheat_rate: float | None,
    bias: Bias | None,
) -> None:
    """Print matches played by bots, as JSON Lines.

    Each is labelled as simulated, in its id and in the `meta` of its first event.
    """
    if matches and events:
        raise click.UsageError("Give --matches or --events, not both.")
    options = _options(game, settings)
    games, is_cast = _games(game, fault, options), bool(mixed_skill or cheats or bias)
    usual_rooms, usual_players = ONE_ROOM if is_cast else HALL
    players = players or max(usual_players, 2 * len(cheats))
    _check_cheats(cheats, cheat_rate, games, players)
    played = hall(
        seed,
        games,
        rooms=rooms or usual_rooms,
        players=players,
        faulty=float(fault is not None) if faulty is None else faulty,
        deals=deals,
        options=options,
        fault=fault,
        cast=Cast(cheats, 1.0 if cheat_rate is None else cheat_rate, bias) if is_cast else None,
    )
    encoder = msgspec.json.Encoder()
    wanted = events or matches or DEFAULT_MATCHES
    with progress("Simulating", wanted, "events" if events else "matches") as advance:
        while advance.done < wanted:
            match = next(played)
            sys.stdout.buffer.write(encoder.encode_lines(match.events))
            advance(len(match.events) if events else 1)


def _check_cheats(cheats: tuple[str, ...], rate: float | None, games: list[str], players: int) -> None:
    if rate is not None and not cheats:
        raise click.UsageError("--cheat-rate goes with --cheat.")
    if players < 2 * len(cheats):
        raise click.UsageError(f"{len(cheats)} cheating pairs need --players {2 * len(cheats)} or more.")
    for cheat in cheats:
        known = [signal for game in games for signal in signals_of(game)]
        if cheat not in known:
            scope = f"in {games[0]}, " if len(games) == 1 else ""
            raise click.BadParameter(
                f"{scope}{cheat!r} is not one of {', '.join(known)}.", param_hint="--cheat"
            )


def _games(game: str | None, fault: str | None, options: dict[str, Any] | None) -> list[str]:
    """The games asked for that can have `fault` under these options."""
    asked = [game] if game else list(GAME_NAMES)
    games = [name for name in asked if fault is None or fault in game_named(name).faults_under(options)]
    if not games:
        codes = sorted({code for name in asked for code in game_named(name).faults_under(options)})
        scope = "with these options, " if options else ""
        raise click.BadParameter(f"{scope}{fault!r} is not one of {', '.join(codes)}.", param_hint="--fault")
    return games


def _options(game: str | None, settings: tuple[str, ...]) -> dict[str, Any] | None:
    if not settings:
        return None
    if game is None:
        raise click.UsageError("--option needs --game, since each game has its own options.")
    options: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"{setting!r} is not NAME=VALUE.", param_hint="--option")
        try:
            options[name] = msgspec.json.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            options[name] = text
    started = {"match": "m", "seq": 1, "type": "match_started", "room": "r", "players": list("abcd")}
    try:
        load({**started, "game": game, "options": options})
    except Malformed as refusal:
        raise click.BadParameter(str(refusal), param_hint="--option") from None
    return {name: value for name, value in options.items() if value is not None}
