"""Bringing players together, for ranked matches and at club nights, across all processes.

    a hello --> ranked or events --> a ticket --> matchmaker --> a room, and `Paired`

Start with `matchmaker.py`. `net/pairing.py` has the rule by which tickets are paired.

    matchmaker    shares tickets with the other processes, and opens rooms for the pairs
    waiters       the connections that have a ticket, or are only looking
    ranked        letting a client into the queue for a ranked match
    queue         everybody's tickets and seats, when there is only one process
    redis_queue   the same, shared by several
"""
