"""Online play: the messages, and what a client and a server do with them.

Nothing here opens a socket or reads a clock. The caller passes the time in and carries the bytes,
so a test can run a server and its clients over a bad network, far faster than real time. The real
sockets are in `chagok.server` for a server, and in `chagok.hosts` for a client.

Start with `track.py`, which has the idea that the rest is built on. Then read `live_match.py` and
`referee.py`, the two sides of a match. docs/protocol.md describes every message.

Both ends use:
    messages          every message, as a named tuple
    account_messages  the two messages about accounts
    queue_messages    the same, for ranked play and club nights
    record_messages   the same, for standings, histories and replays
    run_messages      and for leaderboards
    ladders           the rules of ranked play, and how a rating is shown
    encoding          messages to bytes, and back
    older_text        text that the first release can read, by the list in unicode_14
    reasons           why a server refuses things
    limits            sizes, rates and time limits
    room_rules        what a room's options allow, and the match that they make
    track             one well's inputs in one round

A client uses:
    link              a server's address, and the link that a host opens to it
    client            what a player knows of a room, and can ask of it
    reconnecting      a client's connection, which outlives any one link
    queue_client      a client that waits to be paired
    run_client        a client that plays for a leaderboard
    live_match        the client's copy of a match
    replay_writer     merges a match's tracks into a replay
    account_client    one request about an account, and its answer
    record_client     the same, for a server's records
    replay_link       the links that lead to a replay on a server
    bot_client        a bot that plays through a client

A server uses:
    client_address    which address a connection comes from
    address_limiter   how much one address may ask for
    room_manager      all the rooms of one process, and the lobby's list
    connection        the server's end of one connection
    message_meter     how much one connection may send
    room              takes its members' messages, keeps them up to date, and starts matches
    room_views        what a room shows its members, and the lobby
    room_services     what rooms need from a server
    seating           who may come into a room, and what they may choose
    roster            who is in a room or has been, their names, and the host
    member            one player or spectator in a room
    identity          who a connection is
    chat              a room's chat
    pairing           who plays whom, in ranked play and at a club night
    finished          a match that is over, as a server keeps it
    idleness          the warning before an idle drop
    host_rules        the rules that a host sends to a room, and their limits
    revisions         which rules a room plays by, when its members' releases differ
    referee           the server's copy of a match: attacks and verdicts
    arranged_referee  the same for a ranked match or a club night's, where leaving is a loss
    fair_play         the checks on one player's inputs
"""
