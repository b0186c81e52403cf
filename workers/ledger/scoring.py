"""Replaying the matches that have new events, and posting what they are worth."""

import logging

from events.refusals import Gone, Unavailable
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.matches import lock_matches, matches_numbered
from projections.ledger.book import Book, last_pages, read_books
from projections.ledger.decisions import Adjusted, Scored
from projections.ledger.first_scoring import needs_earlier_pages, news_for
from projections.matches.audit import first_findings, play_for_audit, write_audits
from projections.replay.sections import Replay
from projections.replay.stored import bookmarks_before, read_records, replay_of, start_of
from projections.rescoring.later_units import follow_ups
from workers.ledger.left_alone import list_as_left_alone
from workers.ledger.posting import post
from workers.queue import untallied, work
from workers.queue.work import Assignment

BATCH = 100

log = logging.getLogger(__name__)


def score_next(database: Database, limit: int = BATCH) -> int:
    """Score one batch, and say how many matches it held. It may die at any line, and run again."""
    done = 0
    while done < limit:
        with work.claimed(database, limit - done) as claims:
            if len(claims) == 1 and claims[0].attempts > work.MAX_ATTEMPTS:
                died = f"its worker died {work.MAX_ATTEMPTS} times while replaying it"
                _set_aside(database, claims[0], died)
            elif claims:
                _score_or_postpone(database, claims)
        done += len(claims)
        # A match that had to go alone is no sign that the queue is empty.
        if not claims or claims[0].attempts <= work.SHARED_ATTEMPTS:
            break
    return done


def _score_or_postpone(database: Database, claims: list[Assignment]) -> None:
    """A match with a late event waits for the archive that holds the rest of it, and holds up no other."""
    while claims:
        try:
            return score_claimed(database, claims)
        except ArchiveTrouble as error:
            log.warning("scoring waits: %s", error, extra={"matches": len(error.matches)})
            waiting = [claim for claim in claims if claim.match_no in error.matches] or claims
            with database.connection() as connection:
                work.postpone(connection, waiting)
            claims = [claim for claim in claims if claim not in waiting]
    return None


def score_claimed(database: Database, claims: list[Assignment]) -> None:
    """Halve a batch that fails, until the match that is to blame is alone."""
    try:
        with database.transaction() as connection:
            _score(connection, claims)
    except Unavailable:
        raise
    except Exception as error:
        if len(claims) == 1 and isinstance(error, Gone):
            # It was scored whole before its play expired.
            with database.transaction() as connection:
                work.finish(connection, claims, lock_matches(connection, [claims[0].match_no]))
        elif len(claims) == 1:
            log.exception("setting a match aside", extra={"match_no": claims[0].match_no})
            _set_aside(database, claims[0], f"{type(error).__name__}: {error}")
        else:
            score_claimed(database, claims[: len(claims) // 2])
            score_claimed(database, claims[len(claims) // 2 :])


def _set_aside(database: Database, claim: Assignment, error: str) -> None:
    with database.transaction() as connection:
        work.set_aside(connection, claim, error)


def _score(connection: Connection, claims: list[Assignment]) -> None:
    scored_through = lock_matches(connection, [claim.match_no for claim in claims])
    matches = matches_numbered(connection, scored_through)
    # Not the latest bookmark: a rebuild may have left one beyond units that have no scoring yet.
    bookmarks = bookmarks_before(connection, matches, scored_through)
    records = read_records(connection, bookmarks)
    first_finding = first_findings(connection, list(bookmarks))
    books = last_pages(connection, (match for match in matches if match.no in first_finding))
    books |= read_books(connection, (match for match in matches if match.no not in books))
    audits, postings, closing = [], [], []
    for match in matches:
        bookmark = bookmarks[match.no]
        replay = replay_of(records.pop(match.no), bookmark)
        faulty_before = first_finding.get(match.no, bookmark.seq) < bookmark.seq
        audits.append(play_for_audit(match, replay, faulty_before=faulty_before))
        if needs_earlier_pages(books[match.no], replay):
            books |= read_books(connection, [match])
        postings.append((books[match.no], _decisions(connection, books[match.no], replay)))
        if untallied.may_close_a_deal(replay, scored_through[match.no]):
            closing.append(match.no)
        scored_through[match.no] = replay.through
    write_audits(connection, audits)
    untallied.queue(connection, closing)
    untallied.queue_set_aside(connection, list(scored_through))
    work.finish(connection, claims, scored_through)
    post(connection, postings)


def _decisions(connection: Connection, book: Book, replay: Replay) -> list[Scored | Adjusted]:
    def from_the_start() -> Replay:
        start = start_of(book.match)
        return replay_of(read_records(connection, {book.match.no: start})[book.match.no], start)

    if not (scored := news_for(book, replay)):
        return []
    following = follow_ups(book, scored, from_the_start)
    list_as_left_alone(connection, [(book.match.no, *left) for left in following.left_alone])
    return [scored, *following.adjusted]
