"""Working out who a connection is, in the process that it has reached."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from chagok.net.identity import Identity
from chagok.net.messages import Hello
from chagok.server.accounts import queries
from chagok.server.accounts.codes import hash_of
from chagok.server.accounts.door import Door
from chagok.server.accounts.names import keys_to_check, marked_as_guest
from chagok.server.accounts.queries import Player
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.tasks import Tasks

SEEN_SECONDS = 600  # a device's "last seen" is written again only when it is this old
# Members can ask for new names far faster than the database should be asked about them.
RENAME_SECONDS = 0.01
MAX_WAITING_RENAMES = 50
_OPEN_TO_ALL = ("records",)  # these wants give only what the server's pages do


class Origin(NamedTuple):
    """What the server itself knows of a connection, whatever its hello says."""

    address: str
    ssh_key: str | None = None  # the hash of a proved key; "" for an SSH visitor who has none

    def device(self, hello: Hello) -> str:
        """The hash by which the client's device is known, or "" if it has no secret."""
        if self.ssh_key is not None:
            return hash_of("ssh", self.ssh_key) if self.ssh_key else ""
        return hash_of("secret", hello.secret) if hello.secret else ""


class Identities:
    """Gives each client its `Identity`. With the database down, everybody is a guest."""

    def __init__(self, database: Database, tasks: Tasks, door: Door) -> None:
        self._door = door
        self._database = database
        self._tasks = tasks
        self._rename_turn = asyncio.Lock()
        self._waiting_renames = 0

    @property
    def are_unknown(self) -> bool:
        """Whether there may be accounts that cannot be looked up just now."""
        return not self._database.up and not self._database.is_missing

    async def identify(self, hello: Hello, origin: Origin) -> Identity:
        """Who has sent this hello. Raises a `Refusal` if they may not come in.

        The list and a resume show no name, and so need no query.
        """
        device = origin.device(hello)
        if hello.want in ("list", "resume"):
            return Identity(origin.address, device)
        player, name = await self._look_up(device, hello.name)
        if hello.want not in _OPEN_TO_ALL:
            await self._door.let_in(player)
        return Identity(origin.address, device, player.id if player else 0, name)

    def check_guest_name(self, name: str, then: Callable[[str], None]) -> None:
        """Call `then` with what a guest who wants this name may be called."""
        if self._waiting_renames >= MAX_WAITING_RENAMES:
            then(unchecked_name(name))
            return
        self._waiting_renames += 1
        self._tasks.start(self._check_in_turn(name, then))

    async def _check_in_turn(self, name: str, then: Callable[[str], None]) -> None:
        async with self._rename_turn:  # which also keeps one member's renames in order
            self._waiting_renames -= 1
            _, allowed = await self._look_up("", name)
            then(allowed)
            await asyncio.sleep(RENAME_SECONDS)

    async def _look_up(self, device: str, wanted: str) -> tuple[Player | None, str]:
        """The device's account if it has one, and the name to show."""
        keys = keys_to_check(wanted)
        if not device and not keys:
            return None, wanted

        def query(db: Connection) -> tuple[Player | None, str]:
            if device and (player := queries.player_with(db, device)):
                return player, player.name
            is_claimed = keys and queries.is_claimed(db, keys)
            return None, marked_as_guest(wanted) if is_claimed else wanted

        try:
            player, name = await self._database.read(query)
        except DatabaseDown:
            return None, wanted if self._database.is_missing else unchecked_name(wanted)
        self.note_seen(device, player)
        return player, name

    def note_seen(self, device: str, player: Player | None) -> None:
        """Record that an account's device is in use. Nobody waits for that, and it may fail."""
        if player and time.time() - player.seen_at > SEEN_SECONDS:
            self._tasks.start(self._write_seen(device))

    async def _write_seen(self, device: str) -> None:
        with contextlib.suppress(DatabaseDown):
            await self._database.write(
                partial(queries.note_seen, device=device, now=int(time.time()))
            )


def unchecked_name(name: str) -> str:
    """What a guest is called when nobody can say whether their name is claimed."""
    return marked_as_guest(name) if keys_to_check(name) else name
