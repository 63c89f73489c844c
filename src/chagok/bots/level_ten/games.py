"""Level 10's adviser for each game."""

from chagok.bots.level_ten.adviser import LevelTenAdviser
from chagok.bots.level_ten.blocks import BlocksAdviser
from chagok.bots.level_ten.chains import ChainsAdviser
from chagok.match.games import Rules


def level_ten_adviser(rules: Rules) -> LevelTenAdviser:
    return BlocksAdviser() if rules.game == "blocks" else ChainsAdviser()
