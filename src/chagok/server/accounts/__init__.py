"""Players who are known, with no password and no e-mail. docs/accounts.md is the players' page.

A *device* is whatever holds a secret: a computer, a browser or an SSH key. An account is a claimed
name and the devices that may use it. Start with `queries.py`.

    names        which names count as the same one
    codes        device codes and recovery codes, and the hashes that are kept in their place
    queries      everything that is read from the database or changed in it
    invitations  the codes for a server that is invitation-only
    door         who may come in to play
    identities   who a new connection is, before it goes to a room
    requests     answering the account screens and `chagok account`
"""
