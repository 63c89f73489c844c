"""Filling a server's database with a great many players and matches, by SQL alone.

Player 1 has played one match in fifty. Everybody has a rating in both games, and a score on every
leaderboard. The last `EVENT_SIZE` players, and one match in a hundred, belong to one club night.
Replays are a few bytes each.
"""

import json
import time

from sqlalchemy import insert, select, text

from chagok.progress.boards import BOARDS
from chagok.server.accounts.names import keys_of
from chagok.server.database import engine
from chagok.server.database.tables import metadata, name_keys, players

EVENT_SIZE, EVENTS = 1000, 2000
FIGURES = {"score": 9712, "pieces": 122, "ticks": 7200, "lines": 45, "level": 1, "attack": 30}
FIGURES |= {"single": 12, "double": 6, "quad": 4, "max_combo": 3, "spin": 2}
_TO = "WITH RECURSIVE n(i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {})"


def name_of(player: int) -> str:
    """No two digits look alike to a server, so no two of these do."""
    return f"Name {player}"


def _statements(people: int, matches: int, now: int) -> list[str]:
    first = f"CASE WHEN i % 50 = 0 THEN 1 ELSE 2 + i * 7919 % {people // 2 - 1} END"
    second = f"{people // 2 + 1} + i * 104729 % {people // 2}"
    in_event, ladder = "i % 100 = 1", "CASE WHEN i % 3 = 0 THEN 'chains' ELSE 'blocks' END"
    everybody, every_match = _TO.format(people), _TO.format(matches)
    cost = "CASE WHEN i = 1 THEN 99999 ELSE 1500 + i * 7919 % 20000 END"
    boards = " UNION ALL ".join(
        f"SELECT {number} AS number, '{name}' AS board" for number, name in enumerate(BOARDS)
    )
    return [
        f"INSERT INTO players {everybody} SELECT i, 'Name ' || i, {now}, 'h' || i FROM n",
        f"""INSERT INTO ratings {everybody}
            SELECT i, game, 25, 4, CASE WHEN i = 1 THEN 500 ELSE 900 + i * 7919 % 1300 END,
                i % 40, i % 20, {now}
            FROM n, (SELECT 'blocks' AS game UNION ALL SELECT 'chains') AS games""",
        f"INSERT INTO bans {_TO.format(people // 200)} SELECT 200 * i - 7, {now} FROM n",
        f"""INSERT INTO events {_TO.format(EVENTS)} SELECT 'E' || i, 'Night ' || i, i, 'league',
            {now} - 9000 * i, {now} - 9000 * i + 3600 FROM n""",
        f"""INSERT INTO entrants {_TO.format(EVENT_SIZE)}
            SELECT 'E1', {people} + 1 - i, i % 41, 20, i % 21, {now}, NULL FROM n""",
        f"INSERT INTO replays {every_match} SELECT i, 4, :replay FROM n",
        f"""INSERT INTO scores {everybody}
            SELECT 10 * i + number, board, 'all', i, {cost}, 0, {cost}, {now}, i || 'a' || number, i
            FROM n CROSS JOIN ({boards}) AS boards""",
        f"""INSERT INTO matches {every_match}
            SELECT i, 'M' || i, {now - 30 * matches} + 30 * i, 'ranked', 'versus', 3, 7200,
                CASE WHEN {in_event} THEN 'E1' END, i FROM n""",
        f"""INSERT INTO seats {every_match}
            SELECT i, seat, CASE WHEN seat = 0 THEN {first} ELSE {second} END, '', 0, 0, 'league',
                3 * seat, seat = 1, '', :figures, {ladder}, 1, 1500 + i % 97, 1500 + i % 89
            FROM n CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) AS both_seats
            ORDER BY i, seat""",
    ]


def fill(url: str, people: int, matches: int) -> None:
    database = engine.make_engine(engine.database_url(url, ""))
    engine.upgrade(database)
    is_postgresql = database.name == "postgresql"
    indexes = [index for table in metadata.sorted_tables for index in table.indexes]
    values = {"replay": b"none", "figures": json.dumps(FIGURES, separators=(",", ":"))}
    with engine.writing(database, wait_for_ever=True) as db:
        for index in indexes:
            index.drop(db)
        for statement in _statements(people, matches, int(time.time())):
            if is_postgresql and "INTO scores" in statement:
                # From here on, to check each foreign key would take longer than all the rest.
                db.execute(text("SET LOCAL session_replication_role = replica"))
            db.execute(text(statement), values)
        named = db.execute(select(players.c.id, players.c.name)).all()
        keys = [{"key": key, "player": id} for id, name in named for key in keys_of(name)]
        db.execute(insert(name_keys), keys)
        for index in indexes:
            index.create(db)
    if is_postgresql:  # as PostgreSQL does by itself, from time to time
        with database.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
            db.execute(text("SET statement_timeout = 0"))
            db.execute(text("VACUUM ANALYZE"))
    # Since then, some have played. Their rows are now dearer to count, in PostgreSQL.
    with engine.writing(database, wait_for_ever=True) as db:
        db.execute(text("UPDATE ratings SET rating = rating + 1 WHERE player % 50 = 0"))
    database.dispose()
