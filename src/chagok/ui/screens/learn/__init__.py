"""The Learn section. Start at `task.py`, which lessons, openers and puzzles are all played on.

map.py        the lessons of a game, and what else there is to do
task.py       a position and a goal, with outlines, hints, undo and a solution
outcome.py    the menu beside the well once a task is over
lesson.py     a lesson's exercises, one after another
openers.py    the opener trainer
drills.py     choosing a drill; `drill_run.py` plays one, and `drill_figures.py` is for the profile
"""
