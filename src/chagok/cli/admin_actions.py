"""What each action of `chagok admin` does and prints. This needs the server's packages."""

import argparse
import os
import time
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from chagok.cli.common import print_json, print_text
from chagok.core.problem import MachineProblem, Phrase, Problem, Translate
from chagok.core.schema import OneOf, ShortText, WholeNumber
from chagok.match.setup import NAME
from chagok.net.address_limiter import MEGABYTE
from chagok.progress.boards import BOARDS
from chagok.server.accounts import invitations
from chagok.server.accounts.queries import forget_player, iso_time
from chagok.server.admin import actions, backup
from chagok.server.database import engine, values
from chagok.storage.files import naming
from chagok.ui.views.account import moment

DAY = 24 * 3600


class Outcome(NamedTuple):
    lines: list[Phrase]
    data: dict[str, Any]  # for --json


def carry_out(
    action: str, options: argparse.Namespace, url: str | None, folder: str, say: Translate
) -> None:
    database = engine.make_engine(engine.database_url(url, folder))
    try:
        outcome = _outcome_of(action, options, database)
    except (SQLAlchemyError, OSError) as error:
        problem = MachineProblem("{reason}", reason=engine.reason_for(error))
        raise problem.at(_place_of(database)) from None
    finally:
        database.dispose()
    if options.json:
        print_json(outcome.data, None)
        return
    for line in outcome.lines:
        print_text(line.render(say))


def _place_of(database: Engine) -> str:
    return engine.file_of(database) or "--database"


def _outcome_of(action: str, options: argparse.Namespace, database: Engine) -> Outcome:
    if action == "restore":
        (path,) = options.words
        backup.restore(database, path, options.replace)
        with engine.snapshot(database) as db:
            status = _status(db)
        return status._replace(lines=[Phrase("Restored: {path}", path=path), *status.lines])
    _require_tables(database)
    if action == "backup":
        (path,) = options.words
        backup.back_up(database, path)
        data = {"file": os.path.abspath(path), "bytes": os.path.getsize(path)}
        return Outcome([Phrase("Saved: {path}", path=path)], data)
    engine.upgrade(database)
    if action == "status":
        with engine.snapshot(database) as db:
            return _status(db)
    with engine.writing(database) as db:  # nothing is printed until this has ended well
        return _CHANGES[action](db, options)


def _require_tables(database: Engine) -> None:
    """A mistyped folder must not get a new database, whose backup would hold nothing."""
    path = engine.file_of(database)
    with naming(_place_of(database)):
        if not path or os.path.exists(path):
            with database.connect() as db:
                if engine.version_of(db):
                    return
        raise Problem("no server has used this; give the same --data or --database as to serve")


def _status(db: Connection) -> Outcome:
    status = actions.status_of(db)
    megabytes = f"{status.replay_bytes / MEGABYTE:,.1f}"
    lines = [
        Phrase("Accounts: {count}", count=f"{status.players:,}"),
        Phrase("Matches: {count}", count=f"{status.matches:,}"),
        Phrase("Replays: {count} ({size} MB)", count=f"{status.replays:,}", size=megabytes),
        _who_may_play(status.invite_only),
        *(Phrase("Banned: {name}", name=name) for name in status.banned),
    ]
    still_open = invitations.open_invitations(db, int(time.time()))
    lines += map(_invitation_line, still_open)
    return Outcome(lines, status._asdict() | {"invitations": [*map(_invitation_data, still_open)]})


# Players


def _ban(db: Connection, options: argparse.Namespace) -> Outcome:
    player = actions.require_named(db, options.words[0])
    actions.ban(db, player, int(time.time()))
    return Outcome([Phrase("Banned: {name}", name=player.name)], {"name": player.name})


def _unban(db: Connection, options: argparse.Namespace) -> Outcome:
    player = actions.require_named(db, options.words[0])
    actions.unban(db, player)
    return Outcome([Phrase("{name} may play again.", name=player.name)], {"name": player.name})


def _rename(db: Connection, options: argparse.Namespace) -> Outcome:
    player = actions.require_named(db, options.words[0])
    name = actions.rename(db, player, NAME.read(options.words[1], "NEW"))
    return Outcome([Phrase("{old} is now {new}.", old=player.name, new=name)], {"name": name})


def _remove_score(db: Connection, options: argparse.Namespace) -> Outcome:
    player = actions.require_named(db, options.words[0])
    board = OneOf(*BOARDS).read(options.words[1], "BOARD")
    actions.remove_score(db, player, board)
    line = Phrase("{name} is no longer on {board}.", name=player.name, board=board)
    return Outcome([line], {"name": player.name, "board": board})


def _delete(db: Connection, options: argparse.Namespace) -> Outcome:
    player = actions.require_named(db, options.words[0])
    if player.name != options.words[0].strip():  # a look-alike will not do, for this
        raise Problem("to delete {name}, write the name exactly", name=player.name)
    forget_player(db, player.id)
    return Outcome([Phrase("Deleted: {name}", name=player.name)], {"name": player.name})


# Invitations


def _invite_only(db: Connection, options: argparse.Namespace) -> Outcome:
    is_on = OneOf("on", "off").read(options.words[0], "invite-only") == "on"
    values.set_value(db, values.INVITE_ONLY, int(is_on))
    return Outcome([_who_may_play(is_on)], {"invite_only": is_on})


def _who_may_play(invite_only: bool) -> Phrase:
    if invite_only:
        return Phrase("Only accounts can play, and claiming a name takes an invitation.")
    return Phrase("Anybody can play, with no invitation.")


def _invite(db: Connection, options: argparse.Namespace) -> Outcome:
    uses = int(WholeNumber(1, 10_000).read(1 if options.uses is None else options.uses, "--uses"))
    days = int(WholeNumber(1, 366).read(14 if options.days is None else options.days, "--days"))
    note, expires_at = (
        ShortText(80).read(options.note or "", "--note"),
        int(time.time()) + days * DAY,
    )
    number, code = invitations.make_invitation(db, note, uses, expires_at)
    invitation = invitations.Invitation(number, note, uses, expires_at)
    lines = [Phrase("{reason}", reason=code), _invitation_line(invitation)]
    if not values.value_of(db, values.INVITE_ONLY):
        lines.append(Phrase("Nobody needs it until you run: chagok admin invite-only on"))
    return Outcome(lines, {"code": code} | _invitation_data(invitation))


def _uninvite(db: Connection, options: argparse.Namespace) -> Outcome:
    number = int(WholeNumber(1, 2**31 - 1).read(options.words[0], "NUMBER"))
    if not invitations.cancel_invitation(db, number):
        raise Problem("there is no invitation {number}; status lists them", number=number)
    return Outcome([Phrase("Invitation {number} is cancelled.", number=number)], {"id": number})


def _invitation_line(invitation: invitations.Invitation) -> Phrase:
    return Phrase(
        "Invitation {number}: uses left {uses}, until {time}{note}",
        number=invitation.id,
        uses=invitation.uses_left,
        time=moment(iso_time(invitation.expires_at)),
        note=f" ({invitation.note})" if invitation.note else "",
    )


def _invitation_data(invitation: invitations.Invitation) -> dict[str, Any]:
    return {
        "id": invitation.id,
        "note": invitation.note,
        "uses_left": invitation.uses_left,
        "expires": iso_time(invitation.expires_at),
    }


_CHANGES = {
    "ban": _ban,
    "unban": _unban,
    "rename": _rename,
    "remove-score": _remove_score,
    "delete": _delete,
    "invite-only": _invite_only,
    "invite": _invite,
    "uninvite": _uninvite,
}
