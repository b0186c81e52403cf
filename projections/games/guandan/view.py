"""The table as JSON values, for a viewer that holds no rules."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from msgspec import Struct, msgpack

from events.games.guandan.types import Played, StatedReading, TributePaid
from events.model.types import SEATS
from projections.games.guandan.combinations import Ranking, Readings, beating, ranking_at
from projections.games.guandan.deal import Deal
from projections.games.guandan.hands import cards_in, to_bytes


class Scene(Struct, frozen=True, array_like=True, gc=False):
    """What there is to see of a deal. A closed one is kept as this, packed into a few hundred bytes."""

    level: str
    owner: int
    hands: list[bytes | None]
    sizes: list[int]
    order: tuple[int, ...] = ()
    # The `seq`, seat, cards and `as` of each move; a pass has no cards.
    trick: list[tuple[int, int, tuple[str, ...], StatedReading | None]] = []
    shown: str | None = None
    payers: tuple[int, ...] = ()
    receivers: tuple[int, ...] = ()
    # Whether it is a payment, then its seat, receiver and card.
    exchanges: list[tuple[bool, int, int, str]] = []
    # Whether the hands call for a refusal or the server made one, and whether the table has seen it.
    refused: bool = False
    seen_refused: bool = False


pack_scene = msgpack.Encoder().encode
unpack_scene = msgpack.Decoder(Scene).decode


def scene_of(deal: Deal) -> Scene:
    hands = [None if hand is None else to_bytes(hand) for hand in deal.held]
    trick = [
        (move.seq, move.seat, move.cards, move.claim)
        if type(move) is Played
        else (move.seq, move.seat, (), None)
        for move in deal.trick
    ]
    level, owner, tribute = deal.ranking.level, deal.owner, deal.tribute
    if tribute is None:
        return Scene(level, owner, hands, deal.sizes, deal.order, trick, deal.shown)
    exchanges = [(type(move) is TributePaid, move.seat, move.to, move.card) for move in tribute.moves]
    refused = tribute.refused or (tribute.must_refuse and not exchanges)
    return Scene(
        level,
        owner,
        hands,
        deal.sizes,
        deal.order,
        trick,
        None,
        tribute.payers,
        tribute.receivers,
        exchanges,
        refused,
        tribute.refused or (deal.turn is not None and not exchanges),
    )


def turn_in(deal: Deal, *, all_open: bool) -> int | None:
    """The one seat whose move is awaited. There is none during the tribute, or while several may lead."""
    if deal.turn is not None:
        return deal.turn
    tribute = deal.tribute
    leaders: Sequence[int]
    if all_open:
        leaders = () if tribute and (tribute.owing() or tribute.unreturned) else deal.first_leaders()[0]
    elif tribute and not tribute.unreturned and (tribute.refused or len(tribute.paid) == len(tribute.payers)):
        leaders = tribute.leaders_as_logged()[0]
    else:
        # Who holds the shown card, or that the payers hold both big jokers, is not for the table to know.
        leaders = ()
    return leaders[0] if len(leaders) == 1 else None


def trick_moves(scene: Scene, ranking: Ranking, max_bomb: int) -> Iterator[dict[str, Any]]:
    """Each move, with the readings that it left on the table, strongest first."""
    table: Readings = ()
    for seq, seat, cards, claim in scene.trick:
        readings: Readings = ()
        if cards:
            readings = ranking.read(cards, max_bomb)
            readings = (claim and ranking.claimed(readings, claim)) or readings
            table = readings = beating(readings, table) or readings
        shown = [reading.shown() for reading in sorted(readings, key=lambda reading: -reading.power)]
        yield {
            "seq": seq,
            "seat": seat,
            "pass": not cards,
            "cards": ranking.sorted(cards),
            "laid_out": ranking.laid_out(cards, readings),
            "readings": shown,
        }


def scene_view(
    scene: Scene, seats: Collection[int] | None, max_bomb: int, *, contested: bool
) -> dict[str, Any]:
    """`contested` says that the trick is still open."""
    ranking = ranking_at(scene.level)
    visible = SEATS if seats is None else seats
    trick = list(trick_moves(scene, ranking, max_bomb))
    tribute = {
        "payers": list(scene.payers),
        "receivers": list(scene.receivers),
        "refused": scene.refused if seats is None else scene.seen_refused,
        "moves": [
            {"kind": "paid" if paid else "returned", "seat": seat, "to": to, "card": card}
            for paid, seat, to, card in scene.exchanges
        ],
    }
    return {
        "hands": [
            ranking.sorted(cards_in(hand)) if hand is not None and seat in visible else None
            for seat, hand in enumerate(scene.hands)
        ],
        "hand_sizes": list(scene.sizes),
        "level": scene.level,
        "owner": scene.owner,
        "wild": ranking.wild,
        "shown": scene.shown,
        "trick": trick,
        "to_beat": next(move for move in reversed(trick) if not move["pass"]) if contested else None,
        "order": list(scene.order),
        "tribute": tribute if scene.payers else None,
    }
