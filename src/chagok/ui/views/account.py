"""Words about an account, for its screens and for `chagok account`."""

from chagok.core.problem import N_, MachineProblem, Problem, Translate
from chagok.net.account_messages import DeviceInfo

NOT_ENCRYPTED = N_("This connection is not encrypted: others on the network could take your name.")
BANNED = N_("The server's owner has banned this account, so it cannot play here.")
_KINDS = {
    "computer": N_("Computer"),
    "browser": N_("Browser"),
    "ssh": N_("SSH key"),
    "program": N_("Bot"),
}


def device_title(device: DeviceInfo, say: Translate) -> str:
    """Such as "Browser", or "Computer (this one)". A newer server may know other kinds."""
    kind = say(_KINDS[device.kind]) if device.kind in _KINDS else device.kind
    return say("{device} (this one)").format(device=kind) if device.this else kind


def day(iso: str) -> str:
    """2027-01-31, from 2027-01-31T18:05:00Z."""
    return iso[:10]


def moment(iso: str) -> str:
    """2027-01-31 18:05 UTC, from the same."""
    return f"{day(iso)} {iso[11:16]} UTC"


def unkept_key(cause: Problem) -> MachineProblem:
    """Why a device may not claim a name or join an account: it would be lost at the next start."""
    return MachineProblem(
        "this device cannot keep its key, so it can only be a guest: {cause}", cause=cause.phrase
    )
