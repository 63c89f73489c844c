"""Every reason that a server has for refusing something.

The server sends a reason's key, such as "no_room", and the client looks the sentence up here. So
each player reads it in their own language.
"""

from chagok.core.problem import N_, Problem

MAX_VALUE = 400  # characters

REASONS = {
    "version": N_("the server runs another version of Chagok ({value}); upgrade the older one"),
    "newer_rules": N_("the room uses rules from a newer Chagok; upgrade yours to come in"),
    "older_player": N_("somebody in the room has an older Chagok, which lacks {value}"),
    "host_rules": N_("{value} is played online only in a room whose host has chosen it"),
    "own_seats": N_("a room with its host's own rules has at most {value} players"),
    "bad_message": N_("a message made no sense: {value}"),
    "too_large": N_("a message was larger than the limit of {value} bytes"),
    "too_many": N_("more than {value} messages were sent in a second"),
    "too_much": N_("more than {value} kB of messages were sent in a second"),
    "no_hello": N_("nothing was asked for within {value} seconds"),
    "no_database": N_("the server cannot reach its accounts just now; try again soon"),
    "all_guests": N_("accounts cannot be reached just now, so you are playing as a guest"),
    "no_secret": N_("this device sent no secret, so it cannot have an account"),
    "no_ssh_key": N_("you came without an SSH key, so the server could not know you next time"),
    "no_account": N_("this device has no account here; claim a name, or enter a code"),
    "has_account": N_("this device already belongs to {value}; remove it from there first"),
    "name_taken": N_("{value}, or a name that looks like it, is already claimed"),
    "name_reserved": N_("{value} is like the names that the server gives out; choose another"),
    "name_unfit": N_("a name needs a letter or a digit"),
    "other_name": N_("that is not this account's name, which is {value}"),
    "not_a_code": N_("a code has 9 letters and digits, and a recovery code has 20"),
    "wrong_code": N_("that code is wrong, has been used or has expired"),
    "wrong_codes": N_("this address has tried {value} wrong codes; wait ten minutes"),
    "claims": N_("this address has claimed {value} names in an hour, which is the limit"),
    "devices": N_("the account has {value} devices, which is the limit; remove one first"),
    "no_device": N_("the account has no device with the number {value}"),
    "account_banned": N_("the server's owner has banned this account"),
    "invite_only": N_("this server is by invitation only; claim a name with an invitation to play"),
    "wrong_invitation": N_("that invitation is wrong, has been used up or has expired"),
    "is_invitation": N_("that looks like an invitation, which is for claiming a name"),
    "restored": N_("the server's records have been restored from a backup; connect again"),
    "no_player": N_("nobody here has claimed the name {value}"),
    "no_match": N_("there is no match with that code"),
    "no_run": N_("that run is not on any leaderboard now"),
    "no_page": N_("there is no such page"),
    "replay_gone": N_("its replay is no longer kept"),
    "pages_busy": N_("the server is too busy to look that up; try again soon"),
    "server_full": N_("the server is full: it takes {value} connections"),
    "address_full": N_("this address already has {value} connections, which is the limit"),
    "arrivals": N_("this address has connected more than {value} times in a minute"),
    "guesses": N_("more than {value} unknown room codes were tried in a minute; wait a little"),
    "rooms": N_("the server has no space for another room: it takes {value}"),
    "no_room": N_("there is no room with that code"),
    "room_full": N_("the room is full"),
    "seats": N_("all {value} seats are taken"),
    "not_host": N_("only the room's host can do that"),
    "quick_match": N_("a quick match is one round between two, with no host and no teams"),
    "full_size": N_("a quick match is played in a well of the usual size"),
    "fixed_rules": N_("the room's host has chosen what is played here"),
    "no_member": N_("they are no longer in the room"),
    "not_a_person": N_("a bot cannot be the host"),
    "banned": N_("the host of that room has removed you from it"),
    "claimed_only": N_("that room is only for players who have claimed a name"),
    "locked": N_("the host of that room is letting nobody else in"),
    "claim_first": N_("this is for players who have claimed a name"),
    "no_event": N_("there is no club night with that code"),
    "events": N_("you already have {value} club nights that are not over"),
    "event_full": N_("this club night is full: it takes {value} players"),
    "arranged": N_("the server has arranged this match, so nothing about it can be changed"),
    "already_playing": N_("your account is already playing that match, somewhere else"),
    "match_over": N_("you no longer have a seat in that match"),
    "run_slow": N_("the run took {value} seconds too long by the server's clock"),
    "run_fast": N_("the run ended sooner than it could have been played"),
    "run_twice": N_("that run has been sent before, and counts only once"),
    "run_unknown": N_("this server did not start that run, or did so too long ago"),
    "run_other": N_("the replay is not of the game that the server started"),
    "run_damaged": N_("the replay cannot be checked: {value}"),
    "run_no_result": N_("the run has no result to rank"),
    "run_day": N_("that day's challenge is not open; check this computer's date"),
    "checking": N_("the server has too many runs to check just now"),
    "no_show": N_("the other player did not come"),
    "chatter": N_("you are writing too fast; wait a few seconds"),
    "idle_soon": N_("you will be disconnected in {value} seconds, unless you do something"),
    "in_match": N_("that must wait until the match is over"),
    "workers": N_("all {value} of the server's workers are busy; try again soon"),
    "worker_share": N_("this address already has its share of the server's workers: {value}"),
    "bots": N_("more than {value} bots were added in a minute; wait a little"),
    "ssh": N_("the server already has {value} SSH players, which is the limit"),
    "typing": N_("more than {value} kB of keys were sent in a second"),
    "idle": N_("nothing was done for {value} seconds"),
    "slow_reader": N_("the connection could not keep up with the server"),
    "away": N_("the connection was lost for more than {value} seconds"),
    "replaced": N_("this place was taken up again on another connection"),
    "left": N_("they left the room"),
    "removed": N_("removed by the room's host"),
    "impossible": N_("the game sent an input that no player can make"),
    "fast": N_("the game's clock ran fast"),
    "slow": N_("the game's clock ran slow"),
    "late": N_("the game played on for too long while its connection was lost"),
    "unaccepted": N_("the game did not accept an attack in time"),
    "out_of_step": N_("the game is out of step with the server's copy"),
    "too_long": N_("the match has gone on too long to record"),
    "abandoned": N_("the match was abandoned"),
    "stopping": N_("the server is stopping"),
    "gone": N_("the server that held this room has stopped, and its match with it"),
    "cut_off": N_("this server cannot look for that room just now; try again soon"),
    "fault": N_("the server had an internal error"),
    "retry": N_("the server could not find a place; try again"),
}


class Refusal(Problem):
    """A problem that can be sent to a client: a key of `REASONS`, and the value in its sentence."""

    def __init__(self, reason: str, value: object = "") -> None:
        super().__init__(REASONS[reason], value=value)
        self.reason = reason
        self.value = str(value)


def as_refusal(problem: Problem) -> Refusal:
    """What to tell a client whose message raised this problem."""
    if isinstance(problem, Refusal):
        return problem
    return Refusal("bad_message", str(problem)[:MAX_VALUE])
