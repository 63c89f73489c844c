"""The leaderboards' screens. What a server makes of a run is in tests/results."""

import base64
import shutil

import pytest

from chagok.net.encoding import encode_refusal
from chagok.net.reasons import Refusal
from chagok.net.run_messages import (
    BoardView,
    EndRun,
    RunPart,
    RunReceipt,
    RunResult,
    RunTicket,
    SendRun,
    ShowBoard,
    StartRun,
)
from chagok.ui.stored.runs import MOST_RUNS, UNSENT_RUNS, UnsentRuns

from helpers import SAMPLES
from helpers.online_desk import OnlineDesk
from helpers.runs import after_a_run, at_leaderboards


@pytest.fixture
def desk(home):
    return at_leaderboards(OnlineDesk(home))


def asked(desk, kind):
    return [request for request in desk.world.queue_requests if type(request) is kind]


def unsent(desk):
    return desk.store.learning(UNSENT_RUNS).runs


def test_a_double_press_starts_one_run_and_a_restart_asks_for_another_seed(desk):
    assert "> 1234  Mina" in desk.text
    desk.press("enter enter").wait(0.2).world.tell_queued(RunTicket("sprint", "", 7, "one"))
    assert desk.wait(0.5).top.match.setup.seats[0].seed == 7 and len(asked(desk, StartRun)) == 1
    desk.press("r").wait(0.2).world.tell_queued(RunTicket("sprint", "", 8, "two"))
    assert desk.wait(0.5).top.match.setup.seats[0].seed == 8 and len(asked(desk, StartRun)) == 2
    assert "Leaderboards" in desk.press("q").text and not desk.store.unfinished()


def test_a_board_is_asked_for_again_until_the_database_is_back(desk):
    desk.world.queued.send(encode_refusal(Refusal("no_database"), final=False))
    assert "cannot reach" in desk.wait(1).text and len(asked(desk, ShowBoard)) == 1
    assert len(asked(desk.wait(10), ShowBoard)) == 2
    desk.world.tell_queued(BoardView(ShowBoard(), ()))
    assert "cannot reach" not in desk.wait(1).text


def test_the_replay_that_is_sent_is_the_one_that_is_kept(desk):
    assert "checking the run" in after_a_run(desk).text and len(asked(desk, EndRun)) == 1
    desk.world.tell_queued(RunReceipt("ticket", "receipt"))
    sent = base64.b64decode("".join(part.text for part in asked(desk.wait(0.5), RunPart)))
    assert [path.read_bytes() for path in desk.home.glob("**/*.chagok")] == [sent]
    desk.world.tell_queued(RunResult("ticket", all_time=9, month=2))
    assert "2 this month, 9 of all time" in desk.wait(0.5).text and not unsent(desk)


def test_a_failed_upload_is_sent_again_even_by_a_later_game(desk, home):
    after_a_run(desk).world.tell_queued(RunReceipt("ticket", "receipt"))
    desk.wait(0.5).world.tell_queued(RunResult("ticket", "no_database", again=True))
    assert "It will be sent again" in desk.wait(6).text and len(asked(desk, SendRun)) == 2
    desk.path.drop(60)
    assert len(asked(desk.wait(70), SendRun)) == 3
    desk.app.quit()
    later = at_leaderboards(OnlineDesk(home))
    assert asked(later, SendRun) == [SendRun("ticket", "receipt")] and "to be sent: 1" in later.text
    later.world.tell_queued(RunResult("ticket", "run_slow", "12"))
    assert "12 seconds too long" in later.wait(0.5).text and not unsent(later)


def test_the_file_of_unsent_runs_opens_and_never_grows_too_large(desk, home):
    folder = home / desk.folders.learning
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "unsent-runs-v1.json", folder / "unsent-runs.json")
    (run,), kept = unsent(desk), UnsentRuns()
    for number in range(MOST_RUNS + 20):
        kept = kept.including(
            run._replace(ticket=str(number), replay="A" * 170_000 * (number > 110))
        )
    assert UNSENT_RUNS.read(UNSENT_RUNS.write(kept)).runs[-1].ticket == str(MOST_RUNS + 19)
