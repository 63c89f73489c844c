"""The codes that add a device to an account, and the hashes that are stored in place of secrets.

A *device code* is short, so that it can be typed on a phone, and it needs guarding. A limit for
each address would not stop somebody who has many addresses, and a limit for the whole server would
let a stranger lock everybody out. So each code counts the wrong guesses that begin with its own
first three characters, and dies at the fifth. However many people guess, a code faces five tries at
its other six characters. All that a stranger can do is to spoil one, and its owner makes another.

A *recovery code* is far too long to guess, and so is an *invitation*.
"""

import hashlib
import secrets
import unicodedata

from chagok.net.room_manager import CODE_LETTERS

DEVICE_CODE_LENGTH = 9
DEVICE_CODE_SECONDS = 600
PREFIX_LENGTH = 3
MAX_MISSES = 5
RECOVERY_LENGTH = 20  # 99 bits
INVITATION_LENGTH = 12  # 59 bits


def new_device_code() -> str:
    """Such as K7M-2QX-9FD."""
    return _new_code(DEVICE_CODE_LENGTH, group=3)


def new_recovery_code() -> str:
    """Such as K7M2-QX9F-DH4T-W8BN-3RZC."""
    return _new_code(RECOVERY_LENGTH, group=4)


def new_invitation() -> str:
    """Such as K7M2-QX9F-DH4T."""
    return _new_code(INVITATION_LENGTH, group=4)


def _new_code(length: int, group: int) -> str:
    letters = "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
    return "-".join(letters[start : start + group] for start in range(0, length, group))


def bare_code(typed: str) -> str:
    """A code's own characters, whatever its case, width, spaces and dashes."""
    text = unicodedata.normalize("NFKC", typed).upper()
    return "".join(each for each in text if each.isascii() and each.isalnum())


def hash_of(kind: str, secret: str) -> str:
    """A quick hash will do, since these secrets are random and not words that people chose.

    `kind` keeps different things apart. An SSH key is public, so it must not work as a secret.
    """
    return hashlib.sha256(f"chagok {kind}\n{secret}".encode()).hexdigest()
