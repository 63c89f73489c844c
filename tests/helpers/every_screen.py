"""A way to each screen, for the contact sheets and for the test that everything fits."""

import shutil
from typing import NamedTuple

from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Position
from chagok.match.positions import read_position_pages
from chagok.net.messages import AddBot, Hello, RoomOptions, Say
from chagok.net.queue_messages import EventInfo, EventList, Waiting
from chagok.net.reasons import Refusal
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.ui import online_routes, record_routes, routes
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.page import Fact
from chagok.ui.screens.loading import open_replay

from helpers import SAMPLES
from helpers.accounts import GUEST, MINA, OWNER, UNINVITED, with_answers
from helpers.desk import duel, puzzle, solo, thought
from helpers.games import rows
from helpers.history import fill_history, played_like_a_bot, show_results
from helpers.learning import lesson_route, link_route, puzzle_route, solve, until_over
from helpers.online_desk import OnlineDesk
from helpers.queues import RANKED, at_event, in_ranked, paired_with_jo
from helpers.records import with_records
from helpers.reviews import UNDER_ATTACK, WELL, timeline_of
from helpers.runs import after_a_run, at_leaderboards
from helpers.simulated import SITE, Person
from helpers.tetrio import small_match


class Display(NamedTuple):
    size: tuple[int, int]  # in characters, or else in points
    graphics: bool = False
    touch: bool = False


DISPLAYS = {
    "80x24": Display((80, 24)),
    "140x45": Display((140, 45)),
    "1280x720": Display((1280, 720), graphics=True),
    "390x664": Display((390, 664), graphics=True, touch=True),
    "844x320": Display((844, 320), graphics=True, touch=True),
}
STACK = Position(rows("LL........ LSS...ZZ.. LJSSOOTZZ. IJJJOOTTL. ISSLLLTJL."), "TISZOJL")
HALF_CLEARED = Position(rows("LLL.....SS LOO....SST JOO...ZZTT JJJ....ZZT"), "ITOLJSZ")
TWO_ROWS = Position(rows("LLLJJJ.... LOOOOJ...."), "OOSZTL")
STAIRS = Position(rows(".GBY.. .RGBY. .RGBY. .RGBY."), "RRPPGBYY")


def with_replays(desk, pattern="v1-*.chagok"):
    folder = desk.home / "replays"
    folder.mkdir(parents=True, exist_ok=True)
    for sample in (SAMPLES / "replays").glob(pattern):
        (folder / sample.name).write_bytes(sample.read_bytes())
    return desk


def with_saved_games(desk, count):
    for mode in ("marathon", "sprint")[:count]:
        desk.play(solo(mode)).stack(3).press("q")
    return desk


def with_rule_files(go):
    def visit(desk):
        (folder := desk.home / "rules").mkdir(parents=True)
        for sample in SAMPLES.glob("rules-v2-*.toml"):
            shutil.copy(sample, folder)
        (folder / "bad.toml").write_text('[pieces.own]\nA = "#########"')
        return go(desk)

    return visit


def at(*path):
    """Open Home, and then each of these routes, pressing any keys that are among them."""

    def go(desk):
        desk.open()
        for step in path:
            desk.press(step) if isinstance(step, str) else desk.open(step)
        return desk.wait(0.2)

    return go


def with_a_past(go):
    return lambda desk: go(fill_history(desk))


def with_learning(go):
    def visit(desk):
        shutil.copytree(SAMPLES / "learning-v1", desk.home / "learning")
        return go(desk)

    return visit


def results(setup, level, pieces=None):
    return lambda desk: show_results(desk.open(), played_like_a_bot(setup, level, pieces)).wait(1)


def playing(setup, keys="", seconds=1.0):
    return lambda desk: desk.open().play(setup).wait(seconds).press(keys).wait(0.2)


def solving(start):
    return lambda desk: thought(desk.open().play(solo("practice", start=start)).press("s"))


def with_a_fumen(desk):
    setup = solo("practice")
    pages = read_position_pages("v115@vhCRQJUmBKpB", setup.seats[0].rules)
    return desk.open().open(routes.Play(setup, pages=pages))


def room(desk, bots):
    desk.enter(())
    for number in range(bots):
        rules = "tsu" if number % 2 else "league"
        desk.app.client.ask(AddBot(2 + number, rules, team=1 + number % 2 if bots > 2 else 0))
        desk.wait(0.3)
    return desk


def crowded_room(desk, rivals=15):
    desk.enter(())
    desk.others = [desk.world.join(f"Alexandria No {n}", rules="tsu") for n in range(rivals)]
    desk.wait(0.3)
    for other in desk.others[::2]:
        other.choose(ready=True)
    return desk.wait(0.3)


def from_a_room(route, *arguments, rivals=2):
    def go(desk):
        crowded_room(desk, rivals)
        for number, other in enumerate(desk.others * 3):
            other.client.ask(Say("gg! 한 판 더 할까요? " * (1 + number % 3 * 2)))
        desk.wait(7).app.open(route(desk.app.client, *arguments))
        return desk.wait(0.1)

    return go


def account(answers, *steps):
    """From the lobby's Account entry, with a pause after each step for the server's answer."""

    def go(desk):
        desk.app.change(desk.app.settings.changed(name="Mina"))
        with_answers(desk, answers).open().open(online_routes.Lobby(SITE)).wait(0.2)
        for keys in ("end", *steps):
            desk.press(keys).wait(0.1)
        return desk

    return go


def records(*steps, **options):
    def go(desk):
        with_records(desk, **options).open().open(record_routes.Records(SITE))
        for keys in steps:
            desk.press(keys).wait(0.1)
        return desk

    return go


def busy_lobby(desk):
    for name in "Mina", "Alexandria Great":
        Person(desk.world, Hello("quick", name=name))
    Person(desk.world, Hello("create", listed=True, name="Jo"))
    return desk.open(online_routes.Lobby(SITE)).wait(2).press("end up")


def after_a_quick_match(desk):
    rival = Person(desk.world, Hello("quick", name="Mina"))
    desk.open(online_routes.Room(SITE, Hello("quick"))).wait(5).press("space")
    rival.press(ButtonInput(Button.RETIRE))
    desk.wait(2.5)
    rival.choose(ready=True)
    return desk.wait(0.3)


def after_a_ranked_match(desk):
    paired_with_jo(in_ranked(desk).press("enter").wait(0.5), RANKED).press("space")
    desk.others[0].client.close()
    return desk.wait(3)


def club_nights(desk):
    times = (90_000, 93_600), (0, 600), (0, 0)
    events = [
        EventInfo(f"E{n}", "Friday night", "Mina", "tsu", *each) for n, each in enumerate(times)
    ]
    desk.world.queue_greeting = [EventList(tuple(events))]
    return desk.open().open(online_routes.Events(SITE, Hello())).wait(0.5)


def watching(desk, route=routes.Watch, replay="v1-modern.chagok"):
    open_replay(with_replays(desk).open().app, replay, route)
    return desk.settle().wait(3)


def importing(keys):
    def go(desk):
        thought(desk.open().open(routes.ImportReplay("match.ttrm", small_match())))
        return desk.settle().press(keys).wait(0.2)

    return go


def reviewing(setup, script, keys=""):
    def go(desk):
        desk.open().open(routes.Review(timeline_of(setup, script)))
        return thought(desk).settle().press(keys)

    return go


def with_mistakes(go):
    def prepare(desk):
        (desk.home / "learning").mkdir(parents=True)
        shutil.copy(SAMPLES / "mistakes-v1.json", desk.home / "learning" / "mistakes.json")
        return go(desk)

    return prepare


def watching_at(replay, keys):
    def go(desk):
        open_replay(with_replays(desk, replay).open().app, replay, routes.Watch)
        return desk.settle().press(keys).wait(0.2)

    return go


def kept_results(name):
    replay = read_replay((SAMPLES / "replays" / name).read_bytes())
    return lambda desk: show_results(desk.open(), Recording.resume(replay)).wait(1)


def online_crowd(rivals, mode, rules="modern", to_the_end=False):
    """The rivals drop some pieces, and for the results they then give up one by one."""

    def go(desk):
        desk.enter(())
        desk.app.client.ask(RoomOptions(mode=mode, rules=rules))
        desk.others = [desk.world.join(f"Rival {n}") for n in range(rivals)]
        desk.wait(0.3).start().press("space")
        for number, other in enumerate(desk.others):
            for button in [Button.LEFT_WALL, Button.HARD_DROP] * (number % 3):
                other.press(ButtonInput(button))
        for other in desk.others if to_the_end else ():
            other.press(ButtonInput(Button.RETIRE))
            desk.wait(0.05)
        return desk.wait(3 if to_the_end else 0.3)

    return go


SCREENS = {
    "home, new": at(),
    "home": lambda desk: at()(with_saved_games(fill_history(desk), 1)).wait(3),
    "Blocks modes": with_a_past(at(routes.NewGame("blocks"), "right")),
    "Chains modes": at(routes.NewGame("chains")),
    "options": at(routes.NewGame("blocks"), "right o"),
    "own rules": with_rule_files(at(routes.RuleFiles())),
    "own rules, modes": with_rule_files(at(routes.RuleFiles(), "down enter")),
    "own rules, playing": lambda desk: SCREENS["own rules, modes"](desk).press("enter").wait(3),
    "own rules, pento": playing(solo(rules="pento"), "c left left left space space"),
    "own rules, match": playing(duel("pento", "pento").with_bots([0, 3]), "c space"),
    "own rules, editor": playing(solo("practice", "pento"), "space e"),
    "bots": with_a_past(at(routes.Bots(), "right right right")),
    "bots, with no engine": at(routes.Bots(), "down right right right right enter"),
    "bot options": at(routes.Bots(), "o"),
    "versus set-up": at(routes.Versus()),
    "unfinished": lambda desk: at("enter")(with_saved_games(desk, 2)).wait(0.3),
    "delete": lambda desk: at("enter delete")(with_saved_games(desk, 2)),
    "replays": lambda desk: at(routes.Replays(), "down")(with_replays(desk)).wait(0.5),
    "settings": at(routes.Settings()),
    "window settings": at(routes.WindowSettings()),
    "keys": at(routes.Keys()),
    "test well": at(routes.TryHandling("blocks")),
    "typing": at(routes.Typing("Name", "", 16, lambda _: None, "차곡")),
    "doctor": at(routes.Doctor(lambda: (Fact("TERM", "xterm-256color"),))),
    **{f"help {page + 1}": at(routes.Help(), "right " * page) for page in range(7)},
    "servers": at(routes.Servers()),
    "lobby": busy_lobby,
    "queue, ranked": lambda desk: in_ranked(desk, Waiting(1850, 40, 3)).press("enter").wait(16),
    "queue, provisional": in_ranked,
    "queue, a new rating": after_a_ranked_match,
    "queue, club nights": club_nights,
    "queue, a new club night": lambda desk: club_nights(desk).press("enter"),
    "queue, a club night": lambda desk: at_event(desk).press("enter").wait(0.5),
    "queue, a podium": lambda desk: at_event(desk, ends_in=0, playing=0),
    "leaderboards": at_leaderboards,
    "leaderboards, a run": lambda desk: after_a_run(at_leaderboards(desk)),
    "room of two": lambda desk: room(desk, 1),
    "room of eight": lambda desk: room(desk, 7),
    "room of sixteen": crowded_room,
    "room's options": from_a_room(online_routes.RoomSettings),
    "room's people": from_a_room(online_routes.Members, rivals=15),
    "room's member": from_a_room(online_routes.OneMember, 2),
    "room's chat": from_a_room(online_routes.Chat),
    "room after a quick match": after_a_quick_match,
    "account in the lobby": account(OWNER),
    "account of a guest": account(GUEST, "enter"),
    "account, claiming": account(GUEST, "enter", "enter"),
    "account, name taken": account(
        GUEST | {"claim": Refusal("name_taken", "Mina")}, *["enter"] * 3
    ),
    "account, recovery code": account(GUEST, *["enter"] * 3),
    "account": account(OWNER, "enter"),
    "account, device code": account(OWNER, "enter", "enter"),
    "account, devices": account(OWNER, "enter", "down enter"),
    "account, removing": account(OWNER, "enter", "down enter", "down enter"),
    "account, deleting": account(OWNER, "enter", "end enter"),
    "account with no SSH key": account({"show": Refusal("no_ssh_key")}, "enter"),
    "account, invitation needed": account(UNINVITED, "enter"),
    "account, invitation": account(UNINVITED, "enter", "enter"),
    "account, banned": account({"show": MINA._replace(banned=True)}, "enter"),
    "records": records(),
    "records, standings": records("enter", "m"),
    "records, an empty ladder": records("enter", "left"),
    "records, history": records("down enter", "down"),
    "records, no answer": records("enter", answer=lambda request: Refusal("no_database")),
    "Blocks": playing(solo("sprint", start=STACK)),
    "Chains": playing(solo("endless", "tsu", start=STAIRS)),
    "paused": playing(solo("marathon", start=STACK), "p"),
    "puzzle": playing(puzzle(3), seconds=3),
    "practice": playing(solo("practice", start=STACK)),
    "editor": playing(solo("practice", start=STACK), "e"),
    "tool, a perfect clear": solving(HALF_CLEARED),
    "tool, no perfect clear": solving(Position(queue="SZSZSZ")),
    "tool, thinking": lambda desk: desk.open().play(solo("practice")).press("n s"),
    "tool, a long queue of pairs": playing(solo("practice", "tsu", start=STAIRS), "n"),
    "tool, a page's outline": lambda desk: with_a_fumen(desk).press("\\ space"),
    "tool menu": lambda desk: with_a_fumen(desk).press("\\ p down enter"),
    "tool, the editor of Chains": playing(solo("practice", "tsu", start=STAIRS), "e"),
    "tool, the simulator": playing(solo("practice", "tsu", start=STAIRS), "e s right right"),
    "against a bot": playing(duel("modern", "tsu", starts=[STACK, STAIRS]).with_bots([0, 3])),
    "against three": playing(duel(*["modern"] * 4).with_bots([0, 2, 2, 2]), seconds=3),
    "two players": playing(duel("modern", "modern", starts=[STACK, STACK], first_to=2)),
    "results of a sprint": with_a_past(results(solo("sprint"), level=4)),
    "results of Chains": results(solo("endless", "tsu"), level=4, pieces=24),
    "results of a defeat": results(duel("modern", "tsu").with_bots([0, 4]), level=1),
    "results of four": results(duel(*["modern"] * 4).with_bots([0, 1, 1, 1]), level=4),
    "race of two": watching_at("v2-race-tsu.chagok", "6"),
    "race of five": watching_at("v2-race-modern.chagok", "8 n"),
    "race of sixteen": online_crowd(15, "race", "tsu"),
    "race's results, of two": kept_results("v2-race-tsu.chagok"),
    "race's results, of five": online_crowd(4, "race", to_the_end=True),
    "match of sixteen, watched": watching_at("v2-sixteen.chagok", "4"),
    "match of sixteen, its results": online_crowd(15, "versus", to_the_end=True),
    "profile, new": at(routes.Profile()),
    "profile": with_a_past(at(routes.Profile())),
    "scores": with_a_past(at(routes.Scores())),
    "daily": with_a_past(at(routes.Daily())),
    "learn Blocks": with_learning(at(routes.Learn("blocks"))),
    "learn Chains": at(routes.Learn("chains"), "down right right"),
    "learn openers": at(routes.Openers()),
    "drills of Blocks": with_learning(at(routes.Drills("blocks"), "down")),
    "drills of Chains": at(routes.Drills("chains")),
    "drill figures": with_learning(at(routes.DrillFigures(), "down")),
    "drill of finesse": at(routes.Drills("blocks"), "enter left right space"),
    "drill of digging": at(routes.Drills("blocks"), "down enter"),
    "drill four wide": at(routes.Drills("blocks"), "down right enter"),
    "drill of extending": at(routes.Drills("chains"), "o o o enter"),
    "lesson of Blocks": at(lesson_route("blocks/first", 2), "space"),
    "lesson watched": lambda desk: at(lesson_route("blocks/dt-cannon"))(desk).wait(4),
    "lesson solved": lambda desk: solve(at(lesson_route("blocks/t-spin-double", 2))(desk)),
    "lesson of Chains": at(lesson_route("chains/reading-nuisance", 3)),
    "lesson of a form": at(lesson_route("chains/own-gtr", 1), "h"),
    "lesson failed": lambda desk: until_over(at(lesson_route("chains/first", 5), "space")(desk)),
    "puzzles of Blocks": at(routes.Puzzles("blocks")),
    "puzzles of Chains": lambda desk: at(routes.Puzzles("chains"), "enter h q")(desk).wait(1),
    "puzzle list of Blocks": at(routes.Puzzles("blocks"), "down enter right right"),
    "puzzle list of Chains": at(routes.Puzzles("chains"), "right enter end"),
    "puzzle of Blocks": at(puzzle_route("blocks", "combination", 5), "h"),
    "puzzle of Chains": at(puzzle_route("chains", "all-clear", 3)),
    "puzzle off the hints": at(puzzle_route("blocks", "perfect-clear", 4), "space h"),
    "puzzle with long advice": at(puzzle_route("chains", "gtr")),
    "puzzle solved": lambda desk: solve(at(puzzle_route("blocks", "quad", 3))(desk)),
    "puzzle failed": lambda desk: until_over(
        at(puzzle_route("chains", "trigger", 1), "space")(desk)
    ),
    "puzzle from a link": at(link_route("a0sK_c1G1o1q1A1c1E1__x73")),
    "watching": watching,
    "tetrio import": importing("down"),
    "tetrio watched": importing("down enter 6"),
    "review": reviewing(solo("sprint", start=WELL), "30 << drop 9 drop 9 drop 9"),
    "review with long words": reviewing(solo(start=TWO_ROWS), "<< drop 9"),
    "review of a move": reviewing(solo(start=WELL), "<< drop 9 drop 9", "enter"),
    "review of a counter": reviewing(UNDER_ATTACK, ">> drop 300", "enter"),
    "review's puzzles": with_mistakes(at(routes.Mistakes("blocks"))),
    "review's puzzle": with_mistakes(at(routes.Mistakes("chains"), "enter")),
}


class PhoneBrowser:
    """Screens show more hints in a browser. Nothing here presses them."""

    address, has_full_screen = SITE.site, True
    choose_file = download_replay = toggle_full_screen = go_to = None


def visit(name, home, display, language):
    """A desk that is showing this screen."""
    desk = OnlineDesk(home, graphics=display.graphics)
    desk.app.override("language", language)
    desk.app.releases = display.graphics
    if display.touch:
        desk.app.host = desk.app.host._replace(browser=PhoneBrowser(), own_server=None)
    SCREENS[name](desk)
    if display.touch:
        desk.app.pad = TOUCH
    return desk
