"""Reviews of Blocks. `reasons.py` names mistakes, by the shapes that `shapes.py` finds."""
