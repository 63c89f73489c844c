"""The day's challenge in each game."""

from chagok.ui.menus.menu import MenuScreen


class DailyScreen(MenuScreen):
    pass
