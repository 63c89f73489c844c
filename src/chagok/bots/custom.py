"""Bots from the public API: a function that is shown a turn as plain data, and picks a move."""

from collections.abc import Callable

from chagok.bots.game_bot import TOP_LEVEL, Data, GameBot, Situation
from chagok.bots.games import bot_for
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotPlayer, MoveChooser, Thinking
from chagok.bots.trial import outcome, piece_limit, solo_trial, versus_trial
from chagok.bots.turn import turn_of
from chagok.core.problem import Problem
from chagok.core.schema import brief
from chagok.core.slices import finish
from chagok.match.games import Rules
from chagok.match.setup import BOT_LEVEL, SEED
from chagok.replay.recording import Recording

Bot = Callable[[Data], Data]


def play(rules: Rules, bot: Bot, seed: object, pieces: object, against: object) -> Data:
    """The bot's keys come at its opponent's pace, so that only judgement differs."""
    seed = int(SEED.read(seed, "seed"))
    if not callable(bot):
        raise Problem("must be a function").at("bot")
    if against is None:
        setup = solo_trial(rules, TOP_LEVEL, seed)
    else:
        setup = versus_trial([rules] * 2, [int(BOT_LEVEL.read(against, "against"))] * 2, seed)
    most = piece_limit(setup, pieces, "pieces")
    seats = (setup.seats[0]._replace(name="API"), *setup.seats[1:])
    recording = Recording.begin(setup._replace(seats=seats))
    player = BotPlayer(recording.match, 0, _chooser(bot, bot_for(rules.game)))
    finish(MatchBots(recording, players=[player]).play_out(most))
    return outcome(recording.match) | {"replay": recording.take()}


def _chooser(users_bot: Bot, ours: GameBot) -> MoveChooser:
    """Our bot for the game lists the moves, and the user's picks one."""

    def choose(situation: Situation) -> Thinking:
        offers = ours.offers(situation)
        if not offers:
            return []
        chosen = users_bot(turn_of(ours, situation, offers))
        yield None
        for offer in offers:
            if isinstance(chosen, dict) and offer.data == chosen:
                return [offer.move]
        raise Problem('a bot must return one of turn["moves"], not {value}', value=brief(chosen))

    return choose
