import pytest

from chagok import api
from chagok.gfx.painter import Painter
from chagok.hosts.browser.narration import Narrator
from chagok.hosts.window.raster import measure
from chagok.modes.catalogue import MODES
from chagok.ui import routes
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.page import selectable_in
from chagok.ui.screens import help_topics
from chagok.ui.screens.demo_games import PLAY_SECONDS

from helpers.desk import Desk
from helpers.every_screen import room, with_replays
from helpers.history import fill_history
from helpers.online_desk import OnlineDesk


def cards(desk):
    return {card.title: card for card in selectable_in(desk.app.scene().parts).all}


def selected(desk):
    listed = selectable_in(desk.app.scene().parts)
    return listed.all[listed.selected].title


def test_arrows_go_round_the_cards_and_come_back_to_the_same_column(desk):
    desk.open().press("x")  # which turns the first lessons down
    ways = "right", "down", "down", "down", "up up up", "up", "right"
    seen = [selected(desk.press(keys)) for keys in ways]
    assert seen == ["Chains", "Versus", "Practice", "Help", "Chains", "Help", "Quit"]


def test_home_shows_the_streak_and_the_latest_best(desk):
    assert "streak" not in desk.open().text
    text = fill_history(desk).open().text
    assert "5-day streak" in text and "Latest best" in text and cards(desk)["Daily"].ticked


def test_versus_is_not_offered_to_touch(desk):
    assert "keyboard" in cards(desk.open())["Versus"].about
    desk.app.pad = TOUCH
    assert "Versus" not in cards(desk)


def test_practice_is_one_step_away_in_the_game_that_was_played_last(desk):
    assert desk.open().pick("Practice").game.rules.game == "blocks"
    desk.press("q").pick("Chains").press("enter q").pick("Practice")
    assert (desk.game.rules.game, desk.top.match.setup.mode.name) == ("chains", "practice")


@pytest.mark.slow
def test_bots_play_behind_home_until_it_has_been_left_alone(desk):
    first = desk.open().app.scene().backdrop
    later = desk.wait(5).app.scene().backdrop
    assert all(before.rows != after.rows for before, after in zip(first, later, strict=True))
    desk.app.advance(PLAY_SECONDS)
    assert desk.wait(1).app.deadline() is None
    assert desk.press("down").app.deadline() is not None
    assert desk.store.replays(0, 0)[0] == 0


def test_reduced_motion_stills_home(desk):
    desk.app.settings = desk.app.settings.with_window(reduced_motion=True)
    assert desk.open().app.deadline() is None


def test_the_games_behind_home_are_not_narrated(desk):
    said = []
    narrator = Narrator(said.append)
    desk.open()
    for _ in range(6):
        narrator.see(desk.wait(0.5).app.scene(), desk.app.now)
    assert len(said) == 1 and "> Blocks, Fit the falling pieces" in said[0]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_screen_slides_in_unless_motion_is_reduced(desk, reduced_motion):
    painter = Painter(measure, 1280, 720)
    painter.reduced_motion = reduced_motion
    painter.paint(desk.open().app.scene(), 0)
    arriving = painter.paint(desk.press("enter").app.scene(), 1)
    assert painter.moving != reduced_motion
    settled = painter.paint(desk.app.scene(), 1.2)
    assert (arriving.stamps == settled.stamps) == reduced_motion and not painter.moving
    assert arriving.targets == settled.targets


@pytest.mark.parametrize("game", MODES)
def test_every_mode_has_a_picture_of_its_own_and_a_sentence(desk, game):
    shown = cards(desk.open(routes.NewGame(game))).values()
    assert len({card.picture for card in shown}) == len(MODES[game])
    assert all(card.about.endswith(".") for card in shown)


def test_a_mode_shows_the_best_under_the_options_that_are_chosen(desk):
    fill_history(desk).open().pick("Blocks")
    assert cards(desk)["Sprint"].note.startswith("Best ") and not cards(desk)["Dig"].note
    desk.press("o").choose("Width").press("left enter")
    assert not cards(desk)["Sprint"].note and "Modern, 9x20" in desk.text


def test_options_are_remembered_without_starting_a_game(desk, home):
    desk.open().pick("Blocks").choose("Sprint").press("o left").choose("Height").press("left enter")
    desk.choose("Dig").press("o left enter escape")
    later = Desk(home).open().pick("Blocks")
    assert {"Sprint 20", "Dig 18"} <= set(cards(later)) and selected(later) == "Dig 18"
    assert later.press("enter").game.rules.size == (10, 19)


def test_options_that_the_rules_do_not_allow_fall_back(desk, home):
    home.mkdir(exist_ok=True)
    chosen = 'mode = "x"\nrules = "y"\nwidth = 99\noptions = "colours=9 ="\ngoals = ": z:a=1"'
    (home / "config.toml").write_text(f'game = "?"\n[chains]\n{chosen}\n[bots]\nrules = "y"')
    assert Desk(home).open().pick("Chains").press("enter").game.rules.size == (6, 12)
    assert Desk(home).open().pick("Bots").press("enter").game.rules.name == "modern"


def test_a_number_stops_at_its_ends(desk):
    desk.open().pick("Blocks").press("o").choose("Level").press("left enter enter")
    assert desk.game.level == 1


def test_the_ladder_marks_who_has_been_beaten_in_each_game(desk, home):
    fill_history(desk).open().pick("Bots").wait(0.1)
    assert [name for name, card in cards(desk).items() if card.ticked][-1] == "Mandu"
    assert "Chains ladder: 2 of 10" in desk.press("g").text
    seats = desk.pick("Yeou").top.match.setup.seats
    assert [(seat.rules.game, seat.bot) for seat in seats] == [("chains", 0), ("chains", 6)]
    assert selected(Desk(home).open().pick("Bots")) == "Yeou"


def test_a_room_shows_each_seat(home):
    desk = room(OnlineDesk(home), bots=3)
    own, *bots = desk.app.scene().parts[1].parts[0].all
    assert (own.note, own.ticked) == ("not ready", False) and "host" in own.about
    assert [(bot.title, bot.about, bot.ticked) for bot in bots[:2]] == [
        ("Kong", "Blocks (League), Team A", True),
        ("Nabi", "Chains, Team B", True),
    ]
    assert bots[0].hue == bots[2].hue != bots[1].hue


def test_replays_are_filtered(home):
    desk = with_replays(OnlineDesk(home)).open().pick("Replays")
    counts = []
    for _ in range(8):
        counts.append(desk.press("tab").wait(0.1).app.scene().title)
    assert counts[3:] == [
        "Replays: Bots  (1/1)",
        "Replays: Versus  (1/3)",
        "Replays: Online  (1/1)",
        "Replays: TETR.IO",
        "Replays  (1/16)",
    ]
    desk.press("tab tab tab tab").wait(0.1).press("delete").pick("Delete it").wait(0.1)
    assert "There are no replays" in desk.text and "Replays: Bots" in desk.text


def test_a_filter_reads_only_as_far_as_it_must(desk, home):
    desk.play().top_out()
    (first,) = (home / "replays").iterdir()
    for number in range(70):
        (home / "replays" / f"{number:02}.chagok").write_bytes(first.read_bytes())
    assert "(1/30+)" in desk.open(routes.Replays()).press("tab").wait(0.1).text
    for _ in range(5):
        desk.press("right").wait(0.1)
    assert "(71/71)" in desk.text


def test_the_selected_replay_shows_its_final_board(desk):
    rows = (
        desk.play()
        .stack(5)
        .top_out()
        .open(routes.Replays())
        .app.screens[0]
        ._match.games[0]
        .board.rows
    )
    board, _ = desk.wait(0.1).app.scene().parts[0].parts
    assert board.rows[: len(rows)] == rows[:20]


def filled_in(board):
    rows = [list(row) for row in board.rows]
    for x, y, letter in board.outlines:
        rows[y][x] = letter
    return ["".join(row) for row in rows]


def test_the_boards_in_help_clear_the_rows_that_they_say():
    boards = *help_topics.BLOCKS.boards, *help_topics.SPINS.boards
    assert [sum("." not in row for row in filled_in(b)) for b in boards] == [1, 4, 0, 2, 1, 2]


def test_the_chains_in_help_score_what_they_say():
    found = [api.chain(filled_in(b)[::-1]) for b in help_topics.CHAINS.boards]
    assert [each["chain"] for each in found] == [1, 2, 5] and found[2]["score"] == 4840
