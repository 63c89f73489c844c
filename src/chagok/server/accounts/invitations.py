"""The codes that let somebody claim a name on a server that is invitation-only."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from chagok.server.accounts import codes
from chagok.server.database.tables import invitations


class Invitation(NamedTuple):
    id: int
    note: str
    uses_left: int
    expires_at: int


def make_invitation(db: Connection, note: str, uses: int, expires_at: int) -> tuple[int, str]:
    """Return its number and its code. Only the code's hash is kept."""
    code = codes.new_invitation()
    row = {"hash": _hash(code), "note": note, "uses_left": uses, "expires_at": expires_at}
    number = db.execute(insert(invitations).values(row).returning(invitations.c.id)).scalar_one()
    return number, code


def open_invitations(db: Connection, now: int) -> list[Invitation]:
    """Those that can still be used, with the oldest first."""
    query = select(*(invitations.c[name] for name in Invitation._fields))
    rows = db.execute(query.where(invitations.c.expires_at > now).order_by(invitations.c.id))
    return [Invitation(*row) for row in rows]


def cancel_invitation(db: Connection, number: int) -> bool:
    """Say whether there was such a one."""
    return bool(db.execute(delete(invitations).where(invitations.c.id == number)).rowcount)


def use_invitation(db: Connection, typed: str, now: int) -> bool:
    """Take one use from an invitation, and say whether it had one."""
    db.execute(delete(invitations).where(invitations.c.expires_at <= now))
    use = update(invitations).where(invitations.c.hash == _hash(typed))
    was_good = bool(db.execute(use.values(uses_left=invitations.c.uses_left - 1)).rowcount)
    db.execute(delete(invitations).where(invitations.c.uses_left <= 0))
    return was_good


def _hash(typed: str) -> str:
    return codes.hash_of("invitation", codes.bare_code(typed))
