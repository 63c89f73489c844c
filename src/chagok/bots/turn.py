"""What a bot that a user has written is shown, for each piece. docs/api.md lists the keys."""

from chagok.bots.game_bot import Data, GameBot, Offer, Situation


def turn_of(ours: GameBot, situation: Situation, offers: list[Offer]) -> Data:
    width, height = situation.rules.size
    moves = [offer.data for offer in offers]
    return ours.describe(situation) | {"width": width, "height": height, "moves": moves}
