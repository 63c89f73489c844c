"""The server's notes of when a run began and ended. It signs them, and the client keeps them.

So a run that is restarted costs the database nothing, any process can read another's notes, and the
end of a run can be timed while the database is away.
"""

import hashlib
import hmac
from typing import NamedTuple

from chagok.net.reasons import Refusal

TICKET_DAYS = 30  # for a replay to be sent


class Ticket(NamedTuple):
    run: str
    player: int
    board: str
    day: str
    seed: int
    began_at: float


class Receipt(NamedTuple):
    run: str
    digest: str
    ended_at: float


class Signer:
    """Each `read_` method raises a `Refusal` for a note that this server has not written."""

    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def write(self, note: Ticket | Receipt) -> str:
        text = " ".join([type(note).__name__, *map(str, note)])
        return f"{text} {self._signature(text)}"

    def read_ticket(self, token: str) -> Ticket:
        run, player, board, day, seed, began_at = self._fields(token, Ticket)
        return Ticket(run, int(player), board, day, int(seed), float(began_at))

    def read_receipt(self, token: str) -> Receipt:
        run, digest, ended_at = self._fields(token, Receipt)
        return Receipt(run, digest, float(ended_at))

    def _fields(self, token: str, kind: type) -> list[str]:
        text, _, signature = token.rpartition(" ")
        name, *fields = text.split(" ")
        is_ours = hmac.compare_digest(signature.encode(), self._signature(text).encode())
        if not is_ours or name != kind.__name__:
            raise Refusal("run_unknown")
        return fields

    def _signature(self, text: str) -> str:
        return hmac.new(self._key, text.encode(), hashlib.sha256).hexdigest()[:32]
