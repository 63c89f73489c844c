"""The two messages about accounts. docs/protocol.md is the reference.

Each request has a connection to itself. The client sends a hello that wants "account", and then an
`AccountRequest`. The server answers with an `AccountView` or a `Refused`, and closes. So no room
ever sees these messages, and there is nothing to keep alive or to resume.
"""

import json
from typing import Annotated, Any, NamedTuple

from chagok.core import schema
from chagok.core.problem import Phrase
from chagok.core.schema import Flag, Kind, ListOf, OneOf, ShortText, WholeNumber
from chagok.match.setup import NAME
from chagok.net.limits import MAX_DEVICES
from chagok.net.messages import Message, OpenRecord, Refused

MAX_WAIT_SECONDS = 25  # before a "wait" is answered; a proxy may close a link that is silent longer
TYPED_CODE = ShortText(80)
DEVICE_ID = WholeNumber(0, 2**31 - 1)
_ACTION = OneOf("show", "claim", "link", "wait", "enter", "recovery", "remove", "export", "delete")
_Text = Annotated[str, ShortText(80)]


class _AnyObject(Kind):
    """A JSON object that is passed on unread, or null."""

    def allowed(self) -> Phrase:
        return Phrase("a JSON object")

    def read(self, value: object, key: str) -> Any:
        if value is not None and not isinstance(value, dict):
            raise self.refuse(value, key)
        return value


class AccountRequest(NamedTuple):
    """Something to do with the account of the device whose secret was in the hello."""

    action: Annotated[str, _ACTION] = "show"
    name: Annotated[str, NAME] = ""  # to claim, or of the account to delete
    code: Annotated[str, TYPED_CODE] = ""  # a device or recovery code; to claim, an invitation
    device: Annotated[int, DEVICE_ID] = 0  # to remove
    # What this device is, for the list. The server itself knows one that comes by SSH.
    kind: Annotated[str, OneOf("computer", "browser", "ssh", "program")] = "computer"


class DeviceInfo(NamedTuple):
    """One of an account's devices. It is a part of `AccountView`."""

    id: Annotated[int, DEVICE_ID] = 0
    kind: _Text = ""
    added: _Text = ""  # in ISO 8601 and UTC, as is `seen`
    seen: _Text = ""
    this: Annotated[bool, Flag()] = False  # it is the device that asked


class AccountView(NamedTuple):
    """How the account stands, now that the request has been carried out."""

    name: Annotated[str, NAME] = ""  # empty for a guest
    devices: Annotated[
        tuple[DeviceInfo, ...], ListOf(OpenRecord(DeviceInfo()), 0, MAX_DEVICES)
    ] = ()
    name_taken: Annotated[bool, Flag()] = False  # the name in a guest's hello is somebody else's
    needs_invitation: Annotated[bool, Flag()] = False  # a guest must have one to claim a name
    banned: Annotated[bool, Flag()] = False
    code_seconds: Annotated[int, WholeNumber(0, 2**31)] = 0  # until the device code expires
    # Each of these is sent only once, in answer to the request that made it.
    code: _Text = ""
    recovery: _Text = ""
    data: Annotated[dict[str, Any] | None, _AnyObject()] = None


# For `encoding.decode`.
REQUESTS: dict[str, Message] = {"account": AccountRequest()}
ANSWERS: dict[str, Message] = {"account": AccountView(), "refused": Refused()}


def encode_account(message: AccountRequest | AccountView) -> bytes:
    """The bytes to send for either message."""
    return json.dumps({"type": "account"} | schema.write(message), separators=(",", ":")).encode()
