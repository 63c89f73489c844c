"""Carrying out the owner's decisions on the people who are connected to this process.

Newcomers are stopped at `accounts/door.py` instead.
"""

import contextlib
import logging
from functools import partial
from time import monotonic

from sqlalchemy import Connection, select

from chagok.net.address_limiter import MEGABYTE
from chagok.net.reasons import Refusal
from chagok.server.accounts.door import Door
from chagok.server.database import values
from chagok.server.database.tables import bans
from chagok.server.database.threads import CHECK_SECONDS, Database, DatabaseDown
from chagok.server.local_rooms import LocalRooms
from chagok.server.matchmaking.waiters import Waiters
from chagok.server.results.replays import drop_oldest_replays

log = logging.getLogger("chagok")
FOLLOW_SECONDS = 0.5


class OwnersRules:
    """Call `follow` again and again, and likewise `limit_replays`."""

    def __init__(self, database: Database, door: Door, local: LocalRooms, waiters: Waiters) -> None:
        self._database = database
        self._door = door
        self._local = local
        self._waiters = waiters
        self._values: dict[str, int] | None = None  # as they were last read
        self._banned: set[int] = set()
        self._undroppable_bytes = 0  # the total, when there was last nothing left to drop

    async def follow(self) -> None:
        """Find out what has been decided, and remove whoever may no longer be here."""
        try:
            latest, self._banned = await self._database.read(self._read, CHECK_SECONDS)
        except DatabaseDown:
            return
        before, self._values = self._values, latest
        if before is not None and _differ(before, latest, values.RESTORE_MARK):
            self._start_afresh()
        self._door.remember(invite_only=bool(latest.get(values.INVITE_ONLY)))
        if self._banned or self._door.invite_only:
            self._remove_unwelcome()

    def _read(self, db: Connection) -> tuple[dict[str, int], set[int]]:
        latest = values.all_values(db)
        if self._values is None or _differ(self._values, latest, values.BANS_MARK):
            return latest, set(db.scalars(select(bans.c.player)))
        return latest, self._banned

    def _remove_unwelcome(self) -> None:
        """A ban ends a match. A guest is let finish theirs."""
        for room in self._local.rooms.values():
            for member in room.members.copy():
                is_playing = room.playing and member.seat is not None
                refusal = self._refusal_for(member.who.player, may_stay_as_guest=is_playing)
                if refusal and not member.info.bot:
                    room.remove(member, refusal, monotonic())
        for waiter in self._waiters.present():
            if refusal := self._refusal_for(waiter.player, may_stay_as_guest=False):
                waiter.connection.refuse(refusal)

    def _refusal_for(self, player: int, may_stay_as_guest: bool) -> Refusal | None:
        if player in self._banned:
            return Refusal("account_banned")
        if not player and self._door.invite_only and not may_stay_as_guest:
            return Refusal("invite_only")
        return None

    def _start_afresh(self) -> None:
        """After a restore, the number that we know somebody by may be another account's."""
        log.info("the database has been restored, so everybody with an account must come again")
        for room in self._local.rooms.values():
            if room.held_seats or any(member.who.player for member in room.members):
                room.close(Refusal("restored"))
        self._waiters.refuse_all(Refusal("restored"))

    async def limit_replays(self) -> None:
        """Drop some replays, if they take more than the limit."""
        total = (self._values or {}).get(values.REPLAY_BYTES, 0)
        most_bytes = self._local.limits.replay_mb * MEGABYTE
        if total <= most_bytes or total == self._undroppable_bytes:
            return
        with contextlib.suppress(DatabaseDown):
            if count := await self._database.write(
                partial(drop_oldest_replays, most_bytes=most_bytes)
            ):
                log.info("the oldest replays are dropped, for the limit on them: %d", count)
            else:
                self._undroppable_bytes = total


def _differ(before: dict[str, int], after: dict[str, int], name: str) -> bool:
    return before.get(name) != after.get(name)
