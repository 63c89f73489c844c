"""Answering an `AccountRequest`. Any process can, since all that it needs is in the database."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection

from chagok.net.account_messages import MAX_WAIT_SECONDS, AccountRequest, AccountView
from chagok.net.limits import Limits
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.server.accounts import queries
from chagok.server.accounts.identities import Identities, Origin
from chagok.server.accounts.names import keys_to_check
from chagok.server.accounts.queries import Caller, Player
from chagok.server.database.threads import Database
from chagok.server.database.values import INVITE_ONLY, value_of

LOOK_AGAIN_SECONDS = 1.0  # while somebody waits for their device code to be used

Export = Callable[[Caller], Awaitable[dict[str, Any]]]  # gives all of the caller's data


class AccountRequests:
    """Runs the functions below on the database's threads."""

    def __init__(
        self, database: Database, identities: Identities, limits: Limits, export: Export
    ) -> None:
        self._export = export
        self._identities = identities
        self._database = database
        self._limits = limits
        self._waits: dict[str, object] = {}  # each device's latest

    async def answer(self, hello: Hello, request: AccountRequest, origin: Origin) -> AccountView:
        """Do what is asked, and say how the account then stands. May raise a `Refusal`."""
        over_ssh = origin.ssh_key is not None
        device = origin.device(hello)
        if not device:
            raise Refusal("no_ssh_key" if over_ssh else "no_secret")
        caller = Caller(device, "ssh" if over_ssh else request.kind, origin.address, _now())
        if request.action == "wait":
            return await self._wait_for_link(caller)
        if request.action == "show":
            return await self._look(caller, hello.name)
        if request.action == "export":
            view = await self._look(caller, hello.name)
            return view._replace(data=await self._export(caller))
        outcome = await self._database.write(
            partial(change, caller=caller, request=request, limits=self._limits)
        )
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    async def _look(self, caller: Caller, guest_name: str) -> AccountView:
        def query(db: Connection) -> tuple[Player | None, AccountView]:
            view = view_for(db, caller)
            is_taken = not view.name and queries.is_claimed(db, keys_to_check(guest_name))
            return queries.player_with(db, caller.device), view._replace(name_taken=is_taken)

        player, view = await self._database.read(query)
        self._identities.note_seen(caller.device, player)
        return view

    async def _wait_for_link(self, caller: Caller) -> AccountView:
        """Answer once the device code is gone, or the wait has been long enough.

        The code may be used through another process, so the database has to be asked. A device's
        second wait ends its first, which keeps the number of those queries small.
        """
        this_wait = self._waits[caller.device] = object()
        give_up = caller.now + MAX_WAIT_SECONDS
        try:
            while True:
                caller = caller._replace(now=_now())
                view = await self._database.read(partial(view_for, caller=caller))
                is_latest = self._waits.get(caller.device) is this_wait
                if not view.code_seconds or caller.now >= give_up or not is_latest:
                    return view
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
        finally:
            if self._waits.get(caller.device) is this_wait:
                del self._waits[caller.device]


def _now() -> int:
    return int(time.time())


def view_for(db: Connection, caller: Caller) -> AccountView:
    """The caller's account, or an empty view for a guest."""
    player = queries.player_with(db, caller.device)
    if not player:
        return AccountView(needs_invitation=bool(value_of(db, INVITE_ONLY)))
    # The code is read first. If it has just been used, the new device is then sure to be listed.
    seconds = queries.code_seconds_left(db, player, caller.now)
    devices = queries.devices_of(db, player, caller)
    return AccountView(player.name, devices, code_seconds=seconds, banned=player.is_banned)


def change(
    db: Connection, caller: Caller, request: AccountRequest, limits: Limits
) -> AccountView | Refusal:
    """Carry out a request that writes. A `Refusal` that is returned does not undo the writing."""
    code = recovery = ""
    if request.action in ("claim", "enter"):
        if request.action == "claim":
            outcome = queries.claim(db, caller, request.name, limits, invitation=request.code)
        else:
            outcome = queries.enter_code(db, caller, request.code, limits)
        if isinstance(outcome, Refusal):
            return outcome
        recovery = outcome
    else:
        player = queries.require_player(db, caller)
        queries.note_seen(db, caller.device, caller.now)
        if request.action == "link":
            code = queries.make_device_code(db, player.id, caller.now, limits)
        elif request.action == "recovery":
            recovery = queries.replace_recovery_code(db, player.id)
        elif request.action == "remove":
            queries.remove_device(db, player.id, request.device)
        elif request.action == "delete":
            queries.delete_player(db, player, request.name)
    return view_for(db, caller)._replace(code=code, recovery=recovery)
