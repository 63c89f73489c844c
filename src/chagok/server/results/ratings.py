"""How a match changes two ratings. The arithmetic is OpenSkill's Plackett-Luce model.

OpenSkill keeps two numbers for a player: `mu`, its guess at their strength, and `sigma`, how unsure
it is. An unsure rating moves far, and each match makes it surer.
"""

from typing import NamedTuple

from openskill.models import PlackettLuce

from chagok.net.ladders import FIRST_RATING

MODEL = PlackettLuce()
POINTS_A_MU = 40
# Nobody can gain more than this from one opponent in that time, after taking off what they lost
# to them. So a second account that loses on purpose is of little use.
MOST_FROM_ONE_OPPONENT = 250
OPPONENT_DAYS = 30


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> int:
        """The number that players see."""
        return round(FIRST_RATING + (self.mu - MODEL.mu) * POINTS_A_MU)


def after_match(winner: Skill, loser: Skill, gained_already: int = 0) -> tuple[Skill, Skill]:
    """Their new skills. `gained_already` is what the winner has had from this loser lately."""
    [[won], [lost]] = MODEL.rate([[MODEL.rating(*winner)], [MODEL.rating(*loser)]])
    gain = (won.mu - winner.mu) * POINTS_A_MU
    allowed = max(0, MOST_FROM_ONE_OPPONENT - gained_already)
    share = 1.0 if gain <= allowed else allowed / gain
    return _moved(winner, won.mu, won.sigma, share), _moved(loser, lost.mu, lost.sigma, share)


def _moved(skill: Skill, mu: float, sigma: float, share: float) -> Skill:
    """The skill that is this share of the way to its new values."""
    return Skill(skill.mu + share * (mu - skill.mu), skill.sigma + share * (sigma - skill.sigma))
