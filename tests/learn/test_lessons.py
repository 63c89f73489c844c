"""Lessons, through the real screens."""

import json
import shutil
from itertools import product

import pytest

from chagok.core.inputs import Button
from chagok.gfx.painter import Painter
from chagok.hosts.window.raster import measure
from chagok.learn.lesson_file import check_lesson
from chagok.learn.saved import LESSONS
from chagok.learn.task import Assist
from chagok.match.games import GAMES
from chagok.ui import routes
from chagok.ui.input.touch import TOUCH
from chagok.ui.screens.learn.lesson import LessonScreen

from helpers import SAMPLES
from helpers.desk import Desk
from helpers.learning import lesson_route, lessons, make_move, press_buttons, solve, until_over

EVERY_LESSON = [lesson for game in GAMES for lesson in lessons(game)]


def finish_lesson(desk):
    while "LESSON DONE!" not in solve(desk).text:
        desk.press("enter")
    return desk


def words_by_touch(scene, size=(390, 664)):
    stamps = Painter(measure, *size, 1, True).paint(scene, 0).stamps
    return " ".join(getattr(stamp.image, "text", "") for stamp in stamps)


def callouts(desk):
    return [callout.text for callout in desk.app.scene().still.players[0].callouts]


def outlines(desk):
    return set(desk.app.scene().still.players[0].well.outlines)


@pytest.mark.slow(keep_every=8)
@pytest.mark.parametrize("lesson", EVERY_LESSON, ids=lambda lesson: lesson.name)
def test_every_lesson_is_played_by_keys(desk, lesson):
    check_lesson(lesson)
    finish_lesson(desk.open(routes.Lesson(lesson)))
    assert desk.store.learning(LESSONS).finished == {lesson.name: 1}


@pytest.mark.parametrize("game", GAMES)
def test_each_course_is_whole_and_in_both_languages(game):
    course = lessons(game)
    assert len({lesson.name for lesson in course}) == len(course) >= 12
    for lesson in course:
        texts = [lesson.title, lesson.about, *(each.words for each in lesson.exercises)]
        assert all(set(words.by_language) == {"en", "ko"} for words in texts)
    for lesson in course[1:]:
        assert {each.assist for each in lesson.exercises} == set(Assist), lesson.name


@pytest.mark.slow(keep_every=8)
@pytest.mark.parametrize("lesson", EVERY_LESSON, ids=lambda lesson: lesson.name)
def test_its_words_fit_the_smallest_terminal_in_both_languages(desk, lesson):
    by_words = {id(each.words): number for number, each in enumerate(lesson.exercises)}
    for number in by_words.values():
        desk.open(routes.Lesson(lesson, number))
        for language in "en", "ko":
            desk.app.override("language", language)
            desk.top.view.refresh()
            assert "".join(desk.top.words().split()) in "".join(desk.text.split())


def test_the_first_lessons_are_offered_and_enter_twice_still_plays(desk, home):
    assert "New to Chains?" in desk.open().text
    assert desk.press("enter enter").top.match.setup.mode.name == "marathon"
    desk.stack(1).press("q")
    assert "New to" not in desk.text


def test_one_key_skips_the_offer_for_good(desk, home):
    assert "New to" not in desk.open().press("x").text and "> Blocks" in desk.text
    assert "New to" not in Desk(home).open().text


def test_the_offer_leads_to_the_first_lesson_and_on_to_the_next(desk):
    finish_lesson(desk.open().press("up right enter")).pick("Next lesson")
    assert "A chain is planned backwards" in desk.text
    assert "New to" not in desk.press("q").text


def test_the_words_name_the_controls_that_are_in_use(desk):
    desk.app.change(desk.app.settings.changed(keys=desk.app.settings.keys._replace(preset="wasd")))
    assert "Move with [A] and [D]" in desk.open(lesson_route("blocks/first", 1)).top.words()
    desk.app.pad = "pad1"
    assert "Move with [←] and [→]" in desk.top.words() and "press [↑]" in desk.top.words()
    desk.app.pad = TOUCH
    assert "[◀] and [▶]" in desk.top.words() and "[the blue button]" in desk.top.words()


@pytest.mark.parametrize("game", GAMES)
def test_a_piece_that_misses_its_outline_comes_back_with_its_keys(desk, game):
    before = desk.open(lesson_route(f"{game}/first", 1)).game.position()
    desk.press("space").wait(2)
    assert desk.game.position() == before and "Not there" in desk.text
    assert "SOLVED!" in solve(desk).text


def test_a_hold_that_spoils_the_outline_is_taken_back(desk):
    desk.open(lesson_route("blocks/first", 2)).press("c")
    assert desk.game.position().queue == "TL" and "Keep this piece" in desk.text


def test_without_outlines_any_play_that_meets_the_goal_counts(desk):
    assert not outlines(desk.open(lesson_route("blocks/first", 5)))
    desk.press("c right right right space").wait(0.2)  # the O first; the lesson has the T first
    assert "SOLVED!" in until_over(desk.press("up up left left space")).text


def test_a_failure_leaves_the_board_in_view_and_can_be_undone(desk):
    until_over(desk.open(lesson_route("chains/first", 5)).press("f space"))
    (player,) = desk.app.scene().still.players
    assert "NOT YET" in desk.text and player.well.rows[0] == ".YB..B"
    assert not (player.well.hidden or player.well.faded or player.banner)
    assert "SOLVED!" in solve(desk.press("u")).text


def test_a_gamepad_undoes_a_failure_too(home):
    desk = Desk(home, graphics=True).open(lesson_route("chains/first", 5))
    until_over(desk.press("+pad1:up -pad1:up")).press("+pad1:lt -pad1:lt")
    assert (desk.top.menu, desk.game.pieces) == (None, 0)


def test_a_hint_outlines_the_move_and_says_when_there_is_none(desk):
    desk.open(lesson_route("blocks/t-spin-double", 5)).press("h")
    assert outlines(desk) == {(0, 0, "O"), (0, 1, "O"), (1, 0, "O"), (1, 1, "O")}
    assert not outlines(desk.press("f space").wait(0.2))
    assert "Undo, and try" in desk.press("h").text


def test_the_solution_plays_itself_and_counts_for_nothing(desk):
    until_over(desk.open(lesson_route("blocks/t-spin-double", 5)).press("p").pick("Show me"))
    assert desk.game.tally.spin_lines == 2 and not desk.store.learning(LESSONS).finished
    assert desk.pick("Try it").game.pieces == 0


def test_a_piece_with_a_wasted_key_comes_back_in_the_finesse_lesson(desk):
    desk.open(lesson_route("blocks/finesse", 1)).press("left left left left space")
    assert desk.game.pieces == 0 and "4 keys, not 1" in desk.text
    assert desk.wait(0.2).press("d space").game.pieces == 1


def test_nuisance_waits_for_the_last_pair_and_then_falls(desk):
    desk.open(lesson_route("chains/reading-nuisance", 4)).press("f space").wait(3)
    assert (desk.game.incoming, "O" in "".join(desk.game.position().rows)) == (30, False)
    until_over(desk.press("f space"))
    assert "".join(desk.game.position().rows).count("O") == 30


def test_the_held_piece_is_played_when_the_queue_runs_out(desk):
    desk.open(lesson_route("blocks/first", 5)).press("c space").wait(0.2)
    assert (desk.game.position().queue, desk.game.held) == ("T", "")
    assert press_buttons(desk, [Button.HOLD]).game.position().queue == "T"


def test_a_form_is_set_off_once_it_is_built(desk):
    solve(desk.open(lesson_route("chains/own-gtr", 1))).pick("Set it off")
    assert solve(desk).game.counts["max_chain"] >= 3


def test_the_map_shows_what_is_done_and_goes_on_where_the_player_stopped(desk, home):
    finish_lesson(desk.open().pick("Learn").press("enter")).pick("Done")
    assert "1 of 16" in desk.text and "> Flat stacking" in desk.text
    assert desk.press("enter enter").top.watching
    solve(desk.wait(0.6).press("enter"))
    later = Desk(home).open().pick("Learn")  # as after a kill: the first was never closed
    assert "Step 3 of 5" in later.text and "On your own" in later.press("enter").text
    assert "Learn Chains: 0 of 16" in later.press("q g").text


def test_a_double_enter_skips_no_exercise_that_the_player_must_do(desk):
    solve(desk.open(lesson_route("blocks/first"))).press("enter enter")
    assert desk.top.match.game.pieces == 0 and "2/7" in desk.text


def test_the_first_version_of_the_progress_opens(desk, home):
    shutil.copytree(SAMPLES / "learning-v1", home / "learning")
    assert "2 of 16" in desk.open(routes.Learn("blocks")).text and "Step 3 of 5" in desk.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "not valid JSON"), ('{"version": 9}', "newer Chagok"), ('{"finished": 3}', "finished")],
)
def test_progress_that_cannot_be_read_is_named_and_left_alone(desk, home, text, cause):
    (home / "learning").mkdir(parents=True)
    (home / "learning" / "lessons.json").write_text(text)
    assert "Not saved." in solve(desk.open(lesson_route("blocks/first", 6))).text
    assert "lessons.json" in str(desk.app.problem) and cause in str(desk.app.problem)
    assert (home / "learning" / "lessons.json").read_text() == text


def test_two_windows_lose_none_of_each_other_s_progress(desk, home):
    other = Desk(home).open(lesson_route("chains/first"))
    solve(desk.open(lesson_route("blocks/first")))
    solve(other)
    saved = json.loads((home / "learning" / "lessons.json").read_text())
    assert saved["reached"] == {"blocks/first": 1, "chains/first": 1}


def test_lessons_leave_no_replay_and_no_score(desk):
    desk.open().pick("Learn").press("enter")
    make_move(desk, desk.top.task.guide.next_move(desk.top.match))
    assert isinstance(desk.top, LessonScreen) and desk.store.replays(0, 0)[0] == 0


@pytest.mark.slow(keep_every=8)
@pytest.mark.parametrize("lesson", EVERY_LESSON, ids=lambda lesson: lesson.name)
def test_its_words_fit_between_a_phone_s_buttons_in_both_languages(home, lesson):
    desk, cut = Desk(home, graphics=True), []
    desk.app.pad = TOUCH
    last_stages = {id(each.words): number for number, each in enumerate(lesson.exercises)}
    for number, language in product(last_stages.values(), ("en", "ko")):
        desk.app.override("language", language)
        scene = desk.open(routes.Lesson(lesson, number)).app.scene()
        for size in (390, 664), (844, 320):
            drawn = words_by_touch(scene, size)
            if "".join(desk.top.words().split()) not in "".join(drawn.split()):
                cut.append((size, desk.top.words()))
    assert cut == []


def test_a_touch_screen_names_the_stage_beside_the_well(desk):
    desk.app.pad = TOUCH
    assert callouts(desk.open(lesson_route("blocks/t-spin-double", 2))) == ["On your own"]


def test_a_phone_shows_the_way_out_of_a_lesson_without_scrolling(home):
    desk = Desk(home, graphics=True).open(lesson_route("blocks/t-spin-double", 1))
    desk.app.pad = TOUCH
    desk.top.command("pause")
    drawn = words_by_touch(desk.app.scene())
    assert all(label in drawn for label in ("Resume", "Quit", "Show me", "Skip this step"))


def test_a_hint_says_what_das_is_where_it_names_it(desk):
    assert "DAS" not in desk.open(lesson_route("blocks/finesse", 1)).press("h").text
    desk.app.releases = True
    assert "DAS: keep the key down" in callouts(desk.press("h"))


def test_a_form_from_memory_says_when_it_is_spoiled(desk):
    desk.open(lesson_route("chains/own-stairs", 2)).press("d space").wait(2)
    assert callouts(desk) == ["That spoils the form. Undo it."]
    assert callouts(desk.press("u")) == []
