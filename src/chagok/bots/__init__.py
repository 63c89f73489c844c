"""Players that are programs. A bot sees what a person sees, and presses the same keys.

Start at `player.py`: a bot looks, chooses a move and presses its keys. What it does for each game
is in that game's folder, behind the methods that `game_bot.py` lists.

    player.py       a bot in a seat
    game_bot.py     what a bot must be able to do for one game
    games.py        the bot of each game
    beam.py         the search that both bots use
    match_bots.py   all the bots of a match, taking turns at the processor
    trial.py        games that bots play with no screen
    adviser.py      what a review asks of a bot
    advisers.py     which bot reviews a game
    level_ten/      level 10's answers to a review
    turn.py         what a bot that a user has written is shown
    custom.py       such a bot as a function, for `chagok.api.play`
    file_bot.py     such a bot as a file, which runs in another process
    program.py      how a bot in another process is reached
    engine/         level 11, which thinks in another process
    tbp/            other people's bots, and ours for their games
"""
