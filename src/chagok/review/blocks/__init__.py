"""Reviews of Blocks. `reasons.py` names mistakes, by the shapes that `shapes.py` finds.

`openers.py` finds the moves that only look like mistakes.
"""
