"""Who may come in to play: nobody who is banned, and no guest if the server is invitation-only."""

import contextlib
import logging
from functools import partial
from pathlib import Path

from chagok.net.reasons import Refusal
from chagok.server.accounts.queries import Player
from chagok.server.database.threads import Database, DatabaseDown
from chagok.server.database.values import INVITE_ONLY, value_of

log = logging.getLogger("chagok")
NOTE_NAME = "invite-only"


class Door:
    """An invitation-only server stays so while its database is down.

    It may even start like that, so it keeps an empty file in its folder as a note to itself.
    """

    def __init__(self, database: Database, folder: str) -> None:
        self._database = database
        self._note = Path(folder, NOTE_NAME)
        self.invite_only = False
        with contextlib.suppress(OSError):
            self.invite_only = self._note.exists()

    async def let_in(self, player: Player | None) -> None:
        """Raise a `Refusal` unless this account, or a guest if it is None, may come in."""
        if player:
            if player.is_banned:
                raise Refusal("account_banned")
            return
        try:
            self.remember(bool(await self._database.read(partial(value_of, name=INVITE_ONLY))))
        except DatabaseDown:
            if self.invite_only:  # they may well have an account, so that is the true reason
                raise
        if self.invite_only:
            raise Refusal("invite_only")

    def remember(self, invite_only: bool) -> None:
        """Take note of what the database says."""
        if invite_only == self.invite_only:
            return
        self.invite_only = invite_only
        log.info("the server is %s", "invitation-only" if invite_only else "open to everybody")
        try:
            if invite_only:
                self._note.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._note.touch()
            else:
                self._note.unlink(missing_ok=True)
        except OSError as error:
            log.warning("cannot note that for the next start: %s", error)
