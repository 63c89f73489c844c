"""A device's key, and the secret that it gives for each server.

The key never leaves the device. A server is sent a keyed hash (HMAC) of its own address. That
tells it nothing about the key or about any other server's secret, and since the address is the one
that the player has connected to, the server has no say in which secret it gets.
"""

import hmac
import json
import os
import re
from urllib.parse import urlsplit

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.text import decode, parse_json

VERSION = 1
KEY_BYTES = 32
_USUAL_PORTS = {"http": 80, "https": 443}


def new_key() -> bytes:
    return os.urandom(KEY_BYTES)


def write_key(key: bytes) -> bytes:
    """A key as it is stored."""
    return json.dumps({"version": VERSION, "key": key.hex()}).encode() + b"\n"


def read_key(data: bytes) -> bytes:
    """The reverse. No error quotes what it has read, since that may be most of a key."""
    table = parse_json(decode(data))
    if not isinstance(table, dict):
        raise Problem("missing").at("key")
    schema.take_version(table, VERSION)
    key = schema.take(table, "key", None)
    if not isinstance(key, str) or not re.fullmatch(f"[0-9a-fA-F]{{{2 * KEY_BYTES}}}", key.strip()):
        raise Problem("must be {count} hexadecimal digits", count=2 * KEY_BYTES).at("key")
    return bytes.fromhex(key.strip())


def secret_from(key: bytes, site: str, bot: str | None = None) -> str:
    """The secret for the server at this URL. A bot's depends on the bot's name too.

    Accounts are found by these secrets, so the way that they are made must never change.
    """
    url = urlsplit(site)
    host = (url.hostname or "").encode("idna").decode()  # as a browser would spell it
    purpose = ["chagok secret 1", url.scheme, host, url.port or _USUAL_PORTS[url.scheme], url.path]
    return hmac.new(key, json.dumps([*purpose, bot]).encode(), "sha256").hexdigest()
