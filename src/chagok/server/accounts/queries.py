"""Everything about accounts that is read from the database or changed in it.

Each function takes a connection. Those that change something run inside `engine.writing`, so
nobody else writes between their checks and their changes, and a `Refusal` undoes it all.

Nothing remembers who a device is. It is looked up for every request, so a device that has been
removed can do nothing from that moment on.
"""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from chagok.net.account_messages import DeviceInfo
from chagok.net.limits import Limits
from chagok.net.reasons import Refusal
from chagok.server.accounts import codes
from chagok.server.accounts.codes import bare_code, hash_of
from chagok.server.accounts.invitations import use_invitation
from chagok.server.accounts.names import keys_of, keys_to_claim, name_key
from chagok.server.database.tables import (
    address_uses,
    bans,
    device_codes,
    devices,
    name_keys,
    players,
    scores,
)
from chagok.server.database.values import INVITE_ONLY, value_of
from chagok.server.results.replays import remove_replays

DATA_VERSION = 1
# For how many seconds a claim, and a wrong code, count against an address.
_COUNTED_FOR = {"claim": 3600, "wrong_code": 600}


class Caller(NamedTuple):
    """Who is asking, and when."""

    device: str  # a hash
    kind: str  # of device
    address: str
    now: int


class Player(NamedTuple):
    """An account, as one of its devices finds it."""

    id: int
    name: str
    seen_at: int  # when that device was last seen
    is_banned: bool = False


class Named(NamedTuple):
    """An account, as anybody finds it by its name."""

    id: int
    name: str
    claimed_at: int
    is_banned: bool


_IS_BANNED = exists().where(bans.c.player == players.c.id)


# Looking


def player_with(db: Connection, device: str) -> Player | None:
    """The account that a device belongs to."""
    query = select(players.c.id, players.c.name, devices.c.seen_at, _IS_BANNED)
    row = db.execute(query.join_from(players, devices).where(devices.c.hash == device)).first()
    return Player(*row) if row else None


def player_named(db: Connection, typed: str) -> Named | None:
    """The account that has this name, or one that counts as the same."""
    query = select(players.c.id, players.c.name, players.c.claimed_at, _IS_BANNED)
    query = query.join_from(name_keys, players).where(name_keys.c.key.in_(keys_of(typed)))
    found = [Named(*row) for row in db.execute(query)]

    def likeness(player: Named) -> tuple[bool, bool]:
        """What was typed has two keys, and each could be somebody's."""
        return _letters(player.name) == _letters(typed), name_key(player.name) == name_key(typed)

    return max(found, key=likeness, default=None)


def _letters(name: str) -> list[str]:
    return [each for each in name.casefold() if each.isalnum()]


def require_player(db: Connection, caller: Caller) -> Player:
    """The caller's account, or else a `Refusal`."""
    player = player_with(db, caller.device)
    if not player:
        raise Refusal("no_account")
    return player


def is_claimed(db: Connection, keys: Iterable[str]) -> bool:
    """Whether somebody's name has one of these keys."""
    return db.scalar(select(name_keys.c.player).where(name_keys.c.key.in_(keys))) is not None


def devices_of(db: Connection, player: Player, caller: Caller) -> tuple[DeviceInfo, ...]:
    """In the order in which they were added."""
    rows = db.execute(select(devices).where(devices.c.player == player.id).order_by(devices.c.id))
    return tuple(
        DeviceInfo(
            row.id,
            row.kind,
            iso_time(row.added_at),
            iso_time(row.seen_at),
            row.hash == caller.device,
        )
        for row in rows
    )


def code_seconds_left(db: Connection, player: Player, now: int) -> int:
    """For how much longer the player's device code is good, or 0 if they have none."""
    expires_at = db.scalar(
        select(device_codes.c.expires_at).where(device_codes.c.player == player.id)
    )
    return max(0, expires_at - now) if expires_at else 0


def data_of(db: Connection, player: Player, caller: Caller) -> dict[str, Any]:
    """The account itself, apart from hashes. `pages/export.py` adds what it has played."""
    claimed_at = db.execute(select(players.c.claimed_at).where(players.c.id == player.id))
    return {
        "version": DATA_VERSION,
        "name": player.name,
        "claimed": iso_time(claimed_at.scalar_one()),
        "devices": [device._asdict() for device in devices_of(db, player, caller)],
    }


def iso_time(seconds: int) -> str:
    """Such as 2027-01-31T18:05:00Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


# Getting an account


def claim(
    db: Connection, caller: Caller, name: str, limits: Limits, invitation: str = ""
) -> str | Refusal:
    """Make an account, and return its recovery code. To claim one's own name again returns "".

    For a wrong invitation the `Refusal` is returned, as in `enter_code`.
    """
    name = " ".join(name.split())
    keys = keys_to_claim(name)
    if player := player_with(db, caller.device):
        if keys & keys_of(player.name):
            return ""
        raise Refusal("has_account", player.name)
    if is_claimed(db, keys):
        raise Refusal("name_taken", name)
    if _uses(db, caller, "claim") >= limits.claims:
        raise Refusal("claims", limits.claims)
    if value_of(db, INVITE_ONLY) and not _is_invited(db, caller, invitation, limits):
        return Refusal("wrong_invitation")
    _count_use(db, caller, "claim")

    recovery = codes.new_recovery_code()
    row = {"name": name, "claimed_at": caller.now, "recovery_hash": _code_hash(recovery)}
    player_id = db.execute(insert(players).values(row).returning(players.c.id)).scalar_one()
    db.execute(insert(name_keys), [{"key": key, "player": player_id} for key in keys])
    _add_device(db, player_id, caller)
    return recovery


def _is_invited(db: Connection, caller: Caller, typed: str, limits: Limits) -> bool:
    if not bare_code(typed):
        raise Refusal("invite_only")
    if _uses(db, caller, "wrong_code") >= limits.wrong_codes:
        raise Refusal("wrong_codes", limits.wrong_codes)
    if use_invitation(db, typed, caller.now):
        return True
    _count_use(db, caller, "wrong_code")
    return False


def enter_code(db: Connection, caller: Caller, typed: str, limits: Limits) -> str | Refusal:
    """Add the caller's device to the account that a device code or a recovery code is for.

    A recovery code is used up, and the next one is returned. A device code returns "". For a wrong
    code the `Refusal` is returned, because to raise it would undo the counting of the guess.
    """
    if player := player_with(db, caller.device):
        raise Refusal("has_account", player.name)
    code = bare_code(typed)
    if len(code) == codes.INVITATION_LENGTH:
        raise Refusal("is_invitation")
    if len(code) not in (codes.DEVICE_CODE_LENGTH, codes.RECOVERY_LENGTH):
        raise Refusal("not_a_code")
    # Even a right code is refused now, or the guessing could go on.
    if _uses(db, caller, "wrong_code") >= limits.wrong_codes:
        raise Refusal("wrong_codes", limits.wrong_codes)
    if len(code) == codes.DEVICE_CODE_LENGTH:
        if _use_device_code(db, caller, code, limits):
            return ""
    elif recovery := _use_recovery_code(db, caller, code, limits):
        return recovery
    _count_use(db, caller, "wrong_code")
    return Refusal("wrong_code")


def _use_device_code(db: Connection, caller: Caller, code: str, limits: Limits) -> bool:
    db.execute(delete(device_codes).where(device_codes.c.expires_at <= caller.now))
    player_id = db.scalar(
        select(device_codes.c.player).where(device_codes.c.hash == _code_hash(code))
    )
    if player_id is None:
        begins_alike = device_codes.c.prefix == code[: codes.PREFIX_LENGTH]
        db.execute(
            update(device_codes).where(begins_alike).values(misses=device_codes.c.misses + 1)
        )
        db.execute(
            delete(device_codes).where(begins_alike, device_codes.c.misses >= codes.MAX_MISSES)
        )
        return False
    _require_space_for_device(db, player_id, limits)
    _cancel_device_code(db, player_id)
    _add_device(db, player_id, caller)
    return True


def _use_recovery_code(db: Connection, caller: Caller, code: str, limits: Limits) -> str:
    player_id = db.scalar(select(players.c.id).where(players.c.recovery_hash == _code_hash(code)))
    if player_id is None:
        return ""
    # Lost devices must not keep their owner out, so those that were seen longest ago make way.
    theirs = select(devices.c.id).where(devices.c.player == player_id)
    latest_first = db.scalars(theirs.order_by(devices.c.seen_at.desc(), devices.c.id.desc())).all()
    db.execute(delete(devices).where(devices.c.id.in_(latest_first[limits.devices - 1 :])))
    _add_device(db, player_id, caller)
    return replace_recovery_code(db, player_id)


def _add_device(db: Connection, player_id: int, caller: Caller) -> None:
    times = {"added_at": caller.now, "seen_at": caller.now}
    db.execute(
        insert(devices).values(player=player_id, hash=caller.device, kind=caller.kind, **times)
    )


def _require_space_for_device(db: Connection, player_id: int, limits: Limits) -> None:
    count = db.execute(select(func.count()).where(devices.c.player == player_id)).scalar_one()
    if count >= limits.devices:
        raise Refusal("devices", limits.devices)


def _code_hash(code: str) -> str:
    return hash_of("code", bare_code(code))


# Looking after one


def make_device_code(db: Connection, player_id: int, now: int, limits: Limits) -> str:
    """A new device code, which takes the place of any earlier one."""
    _require_space_for_device(db, player_id, limits)
    _cancel_device_code(db, player_id)
    code = codes.new_device_code()
    db.execute(
        insert(device_codes).values(
            hash=_code_hash(code),
            player=player_id,
            prefix=code[: codes.PREFIX_LENGTH],
            misses=0,
            expires_at=now + codes.DEVICE_CODE_SECONDS,
        )
    )
    return code


def _cancel_device_code(db: Connection, player_id: int) -> None:
    db.execute(delete(device_codes).where(device_codes.c.player == player_id))


def replace_recovery_code(db: Connection, player_id: int) -> str:
    """A new recovery code. The old one stops working."""
    code = codes.new_recovery_code()
    db.execute(
        update(players).where(players.c.id == player_id).values(recovery_hash=_code_hash(code))
    )
    return code


def note_seen(db: Connection, device: str, now: int) -> None:
    """Record that a device has just been used."""
    db.execute(update(devices).where(devices.c.hash == device).values(seen_at=now))


def remove_device(db: Connection, player_id: int, device_id: int) -> None:
    """The device code goes too, or the device could come back with one that it had made."""
    removal = delete(devices).where(devices.c.player == player_id, devices.c.id == device_id)
    if not db.execute(removal).rowcount:
        raise Refusal("no_device", device_id)
    _cancel_device_code(db, player_id)


def delete_player(db: Connection, player: Player, name: str) -> None:
    """Delete an account and all that belongs to it. `name` shows that this one is meant."""
    if not keys_of(name) & keys_of(player.name):
        raise Refusal("other_name", player.name)
    if player.is_banned:  # or they could claim the name again, and be rid of the ban
        raise Refusal("account_banned")
    forget_player(db, player.id)


def forget_player(db: Connection, player_id: int) -> None:
    """Their seats in matches stay, with no name, so that other people's matches are whole."""
    remove_replays(db, set(db.scalars(select(scores.c.replay).where(scores.c.player == player_id))))
    db.execute(delete(players).where(players.c.id == player_id))


# The limits on an address


def _uses(db: Connection, caller: Caller, action: str) -> int:
    db.execute(delete(address_uses).where(address_uses.c.expires_at <= caller.now))
    from_there = address_uses.c.address_hash == hash_of("address", caller.address)
    query = select(func.count()).where(from_there, address_uses.c.action == action)
    return db.execute(query).scalar_one()


def _count_use(db: Connection, caller: Caller, action: str) -> None:
    db.execute(
        insert(address_uses).values(
            address_hash=hash_of("address", caller.address),
            action=action,
            expires_at=caller.now + _COUNTED_FOR[action],
        )
    )
