"""A past for a player: made-up scores and attempts, and whole games that a bot plays for them."""

import base64
import json
import random
from types import SimpleNamespace

from chagok.bots.match_bots import MatchBots
from chagok.core.slices import finish
from chagok.core.ticks import SECOND
from chagok.hosts.browser.store import BrowserStore
from chagok.match.ranking import Score, table_of
from chagok.progress.attempt import Attempt, attempt_from_score
from chagok.progress.daily import daily_table, day_from, day_number
from chagok.progress.profile import profile_of
from chagok.replay.format import read_replay
from chagok.replay.inputs import read_inputs
from chagok.replay.recording import Recording
from chagok.storage.quota import QuotaStore
from chagok.storage.scores import ScoreDatabase
from chagok.ui import routes

from helpers import SAMPLES
from helpers.desk import Desk, solo

SPRINT, MARATHON = table_of(solo("sprint")), table_of(solo())
CHAINS = table_of(solo("endless", "tsu"))
STORES = "own disk", "SSH visitor", "browser"


class MemoryRecords(dict):
    """In place of a page's `RecordStore`."""

    fault, outsideChanges = "", 0

    def joinedNames(self, prefix):
        return "\n".join(key.removeprefix(prefix) for key in self if key.startswith(prefix))

    def get(self, key):
        return SimpleNamespace(to_bytes=lambda: self[key]) if key in self else None

    def put(self, key, value):
        self[key] = value

    def remove(self, key):
        self.pop(key, None)


def sample_records(name):
    stored = json.loads((SAMPLES / name).read_text())
    return MemoryRecords({key: base64.b64decode(value) for key, value in stored.items()})


def desk_with(store, home, records=None):
    """A desk with one of the `STORES`. A browser's starts with these records."""
    desk = Desk(home)
    if store == "SSH visitor":
        desk.store = QuotaStore(desk.folders, 1 << 20)
    elif store == "browser":
        desk.store = BrowserStore(MemoryRecords() if records is None else records, None)
    return desk


def profile_in(desk):
    return profile_of(desk.store.history, desk.store.personal_bests(), desk.today)


def end_game(desk):
    """From the pause menu, and wait until the results take keys."""
    return desk.press("p").pick("End game").wait(2)


def name_at(played, number=0):
    time = played.replace("-", "").replace(":", "").replace("T", "-")
    return f"{time}-made-up-{number:08x}.chagok"


def sprint(played, seconds, table=SPRINT, number=0):
    ticks = round(seconds * SECOND)
    splits = tuple(ticks * (line // 2 + 1) // 20 for line in range(40))
    counts = {"lines": 40, "level": 1, "attack": 20, "double": 20}
    name = name_at(played, number)
    return Score(table, "modern", -ticks, 6000, ticks, 102, "goal", counts, splits, played, name)


def chains(played, points, longest, number=0):
    counts = {"level": 4, "popped": 300, "max_chain": longest, "chains": 9, "attack": points // 400}
    name = name_at(played, number)
    return Score(
        CHAINS,
        "tsu",
        points,
        points,
        200 * SECOND,
        140 + 8 * longest,
        "top_out",
        counts,
        (),
        played,
        name,
    )


def marathon(played, points, number=0):
    counts = {"lines": 150, "level": 15, "attack": points // 2000}
    name = name_at(played, number)
    return Score(
        MARATHON, "modern", points, points, 330 * SECOND, 385, "goal", counts, (), played, name
    )


def fill_history(desk, days=28):
    """Some weeks of a player who is getting better, up to `desk.today`.

    They have a streak of five days, have done today's challenge in Blocks, and have beaten the
    first four bots at Blocks and the first two at Chains.
    """
    luck, scores, attempts = random.Random(14), [], {}
    for back in reversed(range(days)):
        if back > 4 and back % 6 == 5:  # a day off
            continue
        day, skill = day_from(day_number(desk.today) - back), 1 - back / days
        form = skill + luck.uniform(-0.12, 0.12)
        scores.append(sprint(f"{day}T18:00:00", 105 - 45 * form))
        if back < 5:
            scores.append(sprint(f"{day}T18:10:00", 110 - 40 * form, daily_table("blocks", day)))
        if back % 2:
            scores.append(
                chains(f"{day}T18:20:00", 10 * round(900 + 3000 * form), round(3.5 + 5 * form))
            )
        if back % 7 == 3:
            scores.append(marathon(f"{day}T18:30:00", round(120_000 + 150_000 * form)))
        left = Attempt(
            f"{day}T19:00:00", "blocks", "sprint", "modern", "", 900, 20, 400, 4, 0, 0, True, False
        )
        attempts |= {name_at(left.played, n): left for n in range(luck.randrange(5))}
        match = left._replace(
            mode="versus", end="knock_out", ticks=7200, pieces=round(130 + 70 * form)
        )
        match = match._replace(for_attack=True, attack=round(25 + 40 * form), won=True)
        attempts[name_at(match.played, 8)] = match._replace(bots_beaten=(1 + round(3 * skill),))
        if back in (1, 2):
            attempts[name_at(match.played, 9)] = match._replace(
                game="chains", pieces=110, bots_beaten=(back,)
            )
    database = ScoreDatabase(desk.folders.scores_file)
    for score in scores:
        database.add(score)
        attempt = attempt_from_score(score).played_at(score.played)
        if attempt.for_sprint:
            faults = round(score.ticks / SECOND / 2 - 24)
            attempt = attempt._replace(keys=350, judged=100, faults=faults)
        attempts[score.replay] = attempt
    desk.store.history.add(attempts)
    return desk


def played_like_a_bot(setup, level, pieces=None):
    """A recording in which a bot has pressed the keys of the people in this set-up."""
    by_bots = Recording.begin(setup.with_bots([seat.bot or level for seat in setup.seats]))
    finish(MatchBots(by_bots).play_out(pieces))
    replay, recording, start = read_replay(by_bots.take()), Recording.begin(setup), 0
    for chunk in replay.chunks:
        for wait, seat, given in read_inputs(chunk.inputs, len(setup.seats)):
            start += wait
            recording.advance(start - recording.match.tick)
            recording.apply(seat, given)
        recording.advance(chunk.tick - recording.match.tick)
        start = chunk.tick
    return recording


def show_results(desk, recording):
    """Store a recording that has ended, as if it had just been played, and go to its results."""
    return desk.open(routes.Play(recording)).wait(1.5)
