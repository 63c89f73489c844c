"""The real OpenSSH client."""

import signal
import subprocess

import pytest

from helpers.server import eventually, free_port, program
from helpers.terminal import CHAGOK, DOWN, RIGHT

ENTER = b"\r"


@pytest.fixture
def key(tmp_path):
    subprocess.run(
        [program("ssh-keygen"), "-qt", "ed25519", "-N", "", "-f", tmp_path / "id"], check=True
    )
    return tmp_path / "id"


def test_settings_and_scores_follow_the_key_across_a_restart(serve, ssh, key, home):
    server = serve("--ssh-port", 0)
    player = ssh(server, key).until("Blocks").pick("Blocks").pick("Marathon").playing()
    player.drop_until("Play again").until("New personal best")
    player.pick("Main menu").pick("Settings").until("Language").send(RIGHT * 2).until("언어")
    assert player.send("\x03").exit_status() == 0 and not player.left_behind()
    host_key = home / "server" / "ssh_host_key"
    assert host_key.stat().st_mode & 0o777 == 0o600

    server.close()
    server = serve("--ssh-port", 0)  # ssh would refuse another host key
    ssh(server, key).pick("프로필").until("플레이 시간").pick("기록").until("마라톤")
    guest = ssh(server).until("You are a guest").pick("Profile").until("first game")
    guest.pick("Scores").until("No ")
    assert "Marathon" not in guest.screen.text
    # A public key is public: to offer it is not to have it.
    key.unlink()
    ssh(server, key).until("You are a guest")
    assert len(list((home / "server" / "visitors").iterdir())) == 1


def test_resize_language_and_export(serve, ssh):
    server = serve("--ssh-port", 0)
    ssh(server, env={"LANG": "ko_KR.UTF-8"}).until("온라인")
    player = ssh(server).pick("Practice").playing()
    player.resize(30, 12)
    player.until("30x12").resize(120, 50)
    player.until("PAUSED").pick("Export").until("Copy as text")
    assert "Save" not in player.screen.text


def test_an_ssh_player_meets_the_others_and_can_come_back(serve, ssh, key, crowd):
    server = serve("--ssh-port", 0)
    player = ssh(server, key).pick("Online").pick("Quick match").until("Looking for an opponent")
    other = crowd.join(server, "quick", name="<b>Jo</b>")
    crowd.until(lambda: "<b>Jo</b>" in player.listen(0.02).screen.text and other.live)
    crowd.until(lambda: player.listen(0.02).screen.ghost())
    player.send(" ")
    crowd.until(lambda: other.live.match.games[0].pieces == 1)
    player.close()
    crowd.until(lambda: other.room.faces[0].away)
    player = ssh(server, key)
    crowd.until(lambda: player.listen(0.02).screen.ghost() and not other.room.faces[0].away)

    # A line that only goes quiet freezes the well too, and comes back by itself or is taken over.
    player.process.send_signal(signal.SIGSTOP)
    crowd.until(lambda: other.room.faces[0].away)
    player.process.send_signal(signal.SIGCONT)
    crowd.until(lambda: player.listen(0.02) and not other.room.faces[0].away)
    assert "Quit" in ssh(server, key).until("Online").screen.text
    player.process.send_signal(signal.SIGSTOP)
    player = ssh(server, key)
    crowd.until(lambda: player.listen(0.02).screen.ghost() and not other.room.faces[0].away)
    other.close()
    player.until("You win!").until("<b>Jo</b> forfeits").pick("Watch the replay").until("seek")


def test_there_is_no_shell_command_file_transfer_or_forwarding(serve, ssh_options, tmp_path):
    server, marker = serve("--ssh-port", 0), tmp_path / "marker"
    ssh = [program("ssh"), *ssh_options, "-p", server.ssh_port]
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(marker)!r}, 'w')")
    forward = ["-N", "-oExitOnForwardFailure=yes", "-R"]
    for command, said in [
        ([*ssh, "127.0.0.1", f"touch {marker}"], "runs no commands"),
        ([*ssh, "-tt", "127.0.0.1", f"touch {marker}"], "runs no commands"),
        ([*ssh, "-tt", "127.0.0.1", f"chagok play --vs py:{bot}"], "runs no commands"),
        ([*ssh, "-T", "127.0.0.1"], "needs a terminal"),
        ([*ssh, "-s", "127.0.0.1", "sftp"], "subsystem request failed"),
        ([*ssh, "-W", f"127.0.0.1:{server.port}", "127.0.0.1"], "open failed"),
        (
            [*ssh, *forward, f"{free_port()}:127.0.0.1:{server.port}", "127.0.0.1"],
            "forwarding failed",
        ),
        ([*ssh, *forward, f"{marker}:127.0.0.1:{server.port}", "127.0.0.1"], "forwarding failed"),
        (
            [
                program("scp"),
                *ssh_options,
                "-O",
                "-P",
                server.ssh_port,
                __file__,
                f"127.0.0.1:{marker}",
            ],
            "no commands",
        ),
    ]:
        done = subprocess.run(
            command, input=f"touch {marker}\n", capture_output=True, text=True, timeout=20
        )
        assert done.returncode and said in done.stderr, command
    assert not marker.exists()


def test_thinking_takes_a_worker_and_gives_it_back(serve, ssh):
    server = serve("--ssh-port", 0, workers=1)
    first = ssh(server).pick("Bots").until("Level").send(ENTER).until("You")
    second = ssh(server).pick("Bots").until("Level").send(ENTER).until("workers are busy")
    first.send("q").until("Level")
    eventually(lambda: not server.metric("workers"))
    second.send(ENTER).until("You").close()
    eventually(lambda: not server.metric("workers") and server.metric("ssh_players") == 1)


@pytest.mark.parametrize(
    ("limit", "said"),
    [("ssh", "already has 1 SSH players"), ("per_address", "already has 1 connections")],
)
def test_limits_on_visitors(serve, ssh, limit, said):
    server = serve("--ssh-port", 0, **{limit: 1})
    ssh(server).until("Blocks")
    refused = ssh(server, size=(200, 24))
    assert refused.until(said).exit_status()


def test_a_new_key_is_a_guest_when_the_server_has_enough_visitors(serve, ssh, key):
    ssh(serve("--ssh-port", 0, visitors=0), key).until("You are a guest")


def test_the_flooding_and_the_last_are_told_why(serve, ssh):
    server = serve("--ssh-port", 0)
    flooder, last = ssh(server), ssh(server)
    flooder.until("Blocks")
    flooder.until(lambda: b"kB of keys" in flooder.send(b"\0" * 2000).listen(0.001).output)
    last.until("Blocks")
    server.process.send_signal(signal.SIGINT)
    last.send(DOWN).until("the server is stopping")
    assert last.exit_status() == 1 and not last.left_behind()


def test_an_idle_visitor_is_warned_and_then_told_why(serve, ssh):
    visitor = ssh(serve("--ssh-port", 0, idle=10))
    visitor.until("You will be disconnected in 5 seconds").until("nothing was done for 10 seconds")
    assert visitor.exit_status() == 1 and not visitor.left_behind()


def test_a_host_key_that_cannot_be_read_is_left_alone(home):
    path = home / "server" / "ssh_host_key"
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    done = subprocess.run(
        [*CHAGOK, "serve", "--port=0", "--ssh-port=0"], capture_output=True, timeout=30
    )
    assert done.returncode == 2 and b"ssh_host_key: not a private key" in done.stderr
    assert path.read_text() == "mine"
