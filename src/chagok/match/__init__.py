"""Wells on one clock. A game played alone is a match of one well.

Screens, replays and storage know only matches, so they work the same for one player or sixteen.
Start at `setup.py`, and then read `match.py`.

    games.py           the list of games, and rule sets as tables
    rule_files.py      a rule file that the player keeps
    setup.py           what is settled before a match starts
    setup_table.py     the same as a table, for replays and for the network
    match.py           running the wells, and deciding each round
    attacks.py         who gets each attack
    places.py          who is first, second and so on
    practice.py        a match in which moves can be taken back
    online.py          a match whose attacks come from a server
    ranking.py         which games compete with each other, and which is better
    positions.py       positions that players paste, and the forms that we export
    diagram.py         a position as plain text
    position_link.py   a position in the address of the game's page
"""
