"""Lessons and puzzles: what they ask for, how they are solved, and how far a player has come.

The lessons and puzzles themselves are data, in the `course` folder. Start at `task.py`.

    task.py           a position with a goal, and a guide that knows a way to it
    builds.py         in Blocks, a picture of pieces, and the orders in which it can be built
    forms.py          in Chains, a pattern of alike and unlike cells, in whatever colours come
    lesson.py         a lesson, and its exercises
    lesson_file.py    reads a lesson, and checks that it can be done
    openers.py        finds a build for a real bag
    drills.py         the list of drills, whose tasks `rounds.py` and `extending.py` make
    puzzle.py         a puzzle, and the themes
    puzzle_file.py    reads and writes puzzles as JSON
    puzzle_progress.py  the puzzle rating, and which puzzle comes next
    linked_puzzle.py  a puzzle from a link, and the search for its hints
    saved.py          the files that keep a player's progress
"""
