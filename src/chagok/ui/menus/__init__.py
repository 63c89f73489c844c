"""What menus are made of. Start at `menu.py`.

menu.py      an entry, and a screen that is a list of them
entries.py   entries that several screens have
pause.py     the menu that lies over a game
confirm.py   a question before something is lost
"""
