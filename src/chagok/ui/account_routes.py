"""The routes to the account screens."""

from typing import NamedTuple

from chagok.ui.account import Account


class Overview(NamedTuple):
    account: Account


class AddDevice(NamedTuple):
    account: Account


class Devices(NamedTuple):
    account: Account


class RecoveryCode(NamedTuple):
    account: Account
    code: str
    replaces_used: bool = False  # the player has just used the last one up
