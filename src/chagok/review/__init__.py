"""Reviews: what each move of a game cost, and why. Start at `review.py`.

A bot says how much a move cost, and which was better. A reason is then looked for in the position
itself, so it is true whichever bot was asked.

    review.py         asks an adviser about every move, and adds up the answers
    turn.py           one move, and what the player saw before it
    turn_reader.py    plays a replay again, to find those
    verdict.py        what became of one move: its cost, its grade and its accuracy
    costs.py          a cost in the mode's own terms, such as seconds
    reasons.py        the kinds of mistake, with their words and their lessons
    game_review.py    what a review must know about one game. `games.py` lists them
    blocks/ chains/   that, for each game
    lines.py          a move and the better line, played out side by side
    keeping.py        which reviews go into the player's profile
    report.py         a review as JSON
    puzzles.py        a mistake as a puzzle. `puzzle_file.py` keeps them
"""
