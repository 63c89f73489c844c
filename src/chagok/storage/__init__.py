"""Everything that Chagok keeps on a disk: settings, scores, replays and positions.

Screens never call this package. They ask for work through the `Store` protocol in
`chagok.ui.stored.store`, and a host does that work here, on a thread of its own.
Start at `disk.py`, and then read `replays.py`.

    disk.py           the `Store` of a player who has a disk; it uses the files below
    quota.py          the same for an SSH visitor, who may fill only so much
    replays.py        replay files, and how an unfinished game is marked and locked
    scores.py         the score tables, in SQLite
    history.py        the history of every attempt, likewise
    database.py       opening either of those two files
    settings_file.py  reading `config.toml`, and editing it without losing comments
    rule_file.py      rule sets, by name or from a file
    annotated.py      writing settings or rules as TOML, with a comment on each value
    folders.py        where all of these files are
    files.py          safe reading, writing and locking, with errors that a player can read
"""
