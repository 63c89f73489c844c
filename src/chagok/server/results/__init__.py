"""What happens to a match once it is over. docs/ranked.md is the players' page.

    the verdict --> outbox (a file) --> checker (the replay) --> queries (one transaction)

Start with `keeper.py`, which takes each match along that line.

    keeper     stores each finished match once, however long the database is away
    outbox     the files of matches that are not in the database yet
    queries    storing a match, with the ratings and the points that it changes
    ratings    how a match changes two ratings
    replays    storing a replay
"""
