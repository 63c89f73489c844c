"""The desktop window, through pygame-ce. Start at `host.py`.

display.py    the window itself, with `sdl.py` for what pygame lacks
canvas.py     repainting only what has changed, with `raster.py` to render each image
keyboard.py   keys, and `gamepads.py`
typing.py     text and input methods, with `two_set.py` for Hangul
speaker.py    sound
gif.py        a replay as a GIF
"""

import os

# pygame reads these as it is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "chagok")
# Name a pad's buttons by their places, as a browser does. Nintendo's have A and B printed swapped.
os.environ.setdefault("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")
