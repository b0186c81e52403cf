"""Putting a match's evidence bundle together from the store."""

from events.languages import Sentence
from events.refusals import Conflict
from events.seal.bundle import FORMAT, Bundle, Leaf
from events.seal.formats import Head, count_text, count_time, note_text, streams_of
from events.seal.notes import PublicKey, to_base64
from events.seal.stored import node_hashes
from events.seal.tree import HASH_BYTES, inclusion_path
from events.store.database import Connection
from events.store.lines import read_lines
from events.store.matches import StoredMatch
from events.store.shorthand import in_full
from events.store.stretches import merged


def evidence(connection: Connection, match: StoredMatch) -> Bundle:
    """All that is sealed of a match, under the checkpoint that last added to it. Needs a snapshot.

    The rows go out as they are stored: judging them is for the one who holds the public key.
    """
    signed = """
        SELECT size, signature, note, signed_at, public_key
        FROM leaf_counts JOIN checkpoints USING (origin_no, size) JOIN origins ON no = origin_no
        WHERE match_no = %s
    """
    of_match = """
        SELECT decisions, number, hashes, position, first, last FROM leaves
        WHERE match_no = %s ORDER BY decisions, number
    """
    row = connection.execute(signed, [match.no]).fetchone()
    if row is None:
        raise Conflict(
            Sentence(
                f"match {match.match!r} is not sealed yet; try again once a worker has sealed it",
                f"对局 {match.match!r} 尚未封存，请稍后再试",
            ),
            match=match.match,
            retry=True,
        )
    size, signature, note, signed_at, public_key = row
    rows = connection.execute(of_match, [match.no], binary=True).fetchall()
    paths = {position: inclusion_path(position, size) for *_, position, _, _ in rows}
    nodes = node_hashes(connection, (node for path in paths.values() for node in path))
    leaves: tuple[list[Leaf], list[Leaf]] = [], []
    heads = [Head(), Head()]
    for decisions, number, hashes, position, first, last in rows:
        leaves[decisions].append(Leaf(position, first, last, [to_base64(nodes[n]) for n in paths[position]]))
        heads[decisions] = Head(number, hashes[:HASH_BYTES])
    count = count_text(note_text(note), count_time(signed_at), match.match, heads[0], heads[1])
    events = read_lines(connection, match.no)
    stored = connection.execute(
        "SELECT number, line FROM decisions WHERE stream = %s ORDER BY number",
        [streams_of(match.match)[1].name],
        binary=True,
    )
    decided = [(number, in_full(line)) for number, line in stored]
    sealed = _covered(events, leaves[0])
    return Bundle(
        format=FORMAT,
        match=match.match,
        checkpoint=note,
        count=PublicKey.parse(public_key).note(count, signature),
        events=sealed,
        event_leaves=leaves[0],
        decisions=_covered(decided, leaves[1]),
        decision_leaves=leaves[1],
        unsealed=len(events) - len(sealed),
    )


def _covered(lines: list[tuple[int, bytes]], leaves: list[Leaf]) -> list[str]:
    stretches = merged((leaf.first, leaf.last) for leaf in leaves)[::-1]
    found = []
    for number, line in lines:
        while stretches and stretches[-1][1] < number:
            stretches.pop()
        if stretches and stretches[-1][0] <= number:
            found.append(line.decode(errors="replace"))
    return found
