"""What is shown during a game."""

from chagok.ui.menus.menu import MenuScreen


class PlaySettingsScreen(MenuScreen):
    pass
