"""How the player has been getting on."""

from chagok.ui.menus.menu import MenuScreen


class ProfileScreen(MenuScreen):
    pass
