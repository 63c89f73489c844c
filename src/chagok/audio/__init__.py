"""Sounds and music. They are made by code, so there are no sound files. Start at `player.py`.

player.py    makes the sounds in spare moments, and has a host's speaker play them
chooser.py   which sounds a frame calls for
sounds.py    every effect, by name
tunes.py     the pieces of music, as notes
music.py     plays them, calmly or tensely
synth.py     tones and noise, as samples
"""
