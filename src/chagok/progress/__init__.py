"""What builds up from game to game: score tables, the history of every attempt, and streaks.

A store only keeps bytes and rows. All that is worked out from them is here, so the disk and the
browser cannot come to different answers. Start at `attempt.py`, and then read `history.py`.

    attempt.py    one game, finished or not, as the history remembers it
    totals.py     the attempts of one day, added up
    history.py    entering attempts, each once, and reading the totals back
    records.py    attempts and totals as bytes
    tables.py     the order of a score table, and where a new score comes in it
    daily.py      the challenge of each day, and the streak
    summary.py    the little that the menus show
    profile.py    everything that the profile and `chagok stats` show
    study.py      playing a replay again, for its graphs, splits and keys
    finesse.py    whether a piece took more keys than it needed
    catch_up.py   filling the history from scores and replays that it lacks
"""
