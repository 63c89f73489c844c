"""What a results screen shows above its buttons. The screens are in `screens/`.

solo.py      a game played alone: its headline and its figures
race.py      its graph against the player's best, and its splits
versus.py    a match, on this machine or online
standings.py its players in the order in which they came
common.py    what they share
"""
