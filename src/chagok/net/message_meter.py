"""The limits on one connection's messages, which are checked before a message is decoded."""

from chagok.net import limits
from chagok.net.encoding import MOVES_CODE
from chagok.net.limits import RateLimit
from chagok.net.reasons import Refusal

_ATTACK_PREFIX = b'{"type":"attack"'
_MOVES_PREFIX = bytes([MOVES_CODE])


class MessageMeter:
    """Counts a client's messages and their bytes."""

    def __init__(self, now: float) -> None:
        self._messages = RateLimit(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE, now)
        self._bytes = RateLimit(limits.BYTES_A_SECOND, limits.BYTES_AT_ONCE, now)
        self._answers_due = 0

    def note_sent(self, data: bytes) -> None:
        """A client must answer every attack at once, so those answers are not counted.

        Otherwise opponents could put it over the limit, with all that they sent while it was away.
        """
        if data.startswith(_ATTACK_PREFIX):
            self._answers_due += 1

    def count(self, data: bytes, now: float) -> None:
        """Count a message from the client, or raise a `Refusal` if it is over a limit."""
        if len(data) > limits.MAX_MESSAGE:
            raise Refusal("too_large", limits.MAX_MESSAGE)
        if not self._bytes.allow(now, len(data)):
            raise Refusal("too_much", limits.BYTES_A_SECOND // 1024)
        if self._answers_due and data.startswith(_MOVES_PREFIX):
            self._answers_due -= 1
        elif not self._messages.allow(now):
            raise Refusal("too_many", limits.MESSAGES_A_SECOND)
