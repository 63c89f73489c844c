"""A hello as it goes through a tunnel, with the identity that the client's process has worked out.

The identity is one more key, `who`. A client cannot put one there, because its own bytes are never
passed on: the hello is read, which drops unknown keys, and is then written again.
"""

import json

from chagok.net.encoding import TO_SERVER, decode, encode
from chagok.net.identity import Identity
from chagok.net.messages import Hello
from chagok.server.accounts.identities import unchecked_name


def write_forwarded(hello: Hello, who: Identity) -> bytes:
    """The bytes that open a tunnel."""
    return json.dumps(json.loads(encode(hello)) | {"who": who._asdict()}).encode()


def read_forwarded(data: bytes) -> tuple[Hello, Identity]:
    """The reverse. A process of the first release sends no identity, and checks no name."""
    hello = decode(data, TO_SERVER)
    who = json.loads(data).get("who") or {"name": unchecked_name(hello.name)}
    return hello, Identity(**{key: who[key] for key in Identity._fields if key in who})
