"""What the owner's decisions do to a server that is running."""

import json

import pytest

from chagok.net.messages import Hello
from chagok.ui import online_routes

from helpers import SAMPLES
from helpers.accounts import UNINVITED, ask, with_answers
from helpers.club import fill_club
from helpers.online_desk import OnlineDesk
from helpers.postgresql import Line
from helpers.results import rows_of
from helpers.server import eventually, greet
from helpers.simulated import SITE


def test_a_ban_a_new_name_and_a_restore_reach_those_who_are_connected(serve, crowd, cli, tmp_path):
    def admin(*words):
        status, out, err = cli("admin", *words)
        assert status == 0, err
        return out

    server = serve()
    for name in "Mina", "Jo":
        ask(server, name, "claim", name=name)
    admin("backup", tmp_path / "file")
    mina, jo = (crowd.join(server, secret=name) for name in ("Mina", "Jo"))
    queued = crowd.join(server, "ranked", secret="Mina")
    crowd.start(mina, jo)

    assert admin("ban", "MINA") == "Banned: Mina\n"
    assert crowd.join(server, "quick", secret="Mina").fault.reason == "account_banned"
    crowd.until(lambda: mina.fault and queued.fault and jo.live.on_server)
    assert mina.fault.reason == queued.fault.reason == "account_banned"
    assert jo.live.match.winners == [jo.live.seat] and ask(server, "Mina").banned
    assert ask(server, "Mina", "delete", name="Mina") == "account_banned"
    assert json.loads(admin("status", "--json"))["banned"] == ["Mina"]

    admin("unban", "mina")
    admin("rename", "mina", "미나")
    assert crowd.join(server, secret="Mina").me.name == "미나"
    assert ask(server, "other", "claim", name="Mina").name == "Mina"

    guest = crowd.join(server, room="GUESTS")
    assert "Accounts: 2" in admin("restore", tmp_path / "file", "--replace")
    assert crowd.until(lambda: jo.fault).reason == "restored" and not guest.fault
    assert [ask(server, secret).name for secret in ("Mina", "other")] == ["Mina", ""]


def test_an_invitation_only_server_stays_shut_without_its_database(serve, crowd, cli, postgresql):
    name, line = postgresql.new_database(), Line(postgresql.port)
    options = "--database", postgresql.url(name, line.port)

    def admin(*words):
        return json.loads(cli("admin", "--database", postgresql.url(name), "--json", *words)[1])

    server = serve(*options, wrong_codes=3)
    ask(server, "Mina", "claim", name="Mina")
    guest = crowd.join(server)
    admin("invite-only", "on")
    with server.socket() as first_release:
        assert greet(first_release, Hello("quick", newest=1)) == "invite_only"
    assert crowd.until(lambda: guest.fault).reason == "invite_only"
    assert crowd.join(server, secret="Mina").room and ask(server, "Jo").needs_invitation

    code, cancelled = admin("invite", "--uses", 2)["code"], admin("invite")
    admin("uninvite", cancelled["id"])
    assert ask(server, "Jo", "claim", name="Jo") == "invite_only"
    assert ask(server, "Jo", "claim", name="Jo", code=cancelled["code"]) == "wrong_invitation"
    assert ask(server, "Jo", "enter", code=code) == "is_invitation"
    assert ask(server, "Jo", "claim", name="mina", code=code) == "name_taken"  # which uses none
    assert ask(server, "Jo", "claim", name="Jo", code=code.lower().replace("-", " ")).name == "Jo"
    claim = "account", server.url, "--bot-name", "Deep", "--claim", "Deep"
    assert (cli(*claim)[0], cli(*claim, "--invitation", code)[0]) == (2, 0)
    tries = [ask(server, "Sam", "claim", name="Sam", code=code) for _ in range(3)]
    assert tries == ["wrong_invitation", "wrong_invitation", "wrong_codes"]

    line.cut()
    assert crowd.join(server, secret="Mina").fault.reason == "no_database"
    restarted = serve(*options)
    assert crowd.join(restarted).fault.reason == "no_database"
    admin("invite-only", "off")
    line.is_cut = False
    eventually(lambda: restarted.metric("database_up"))
    assert crowd.join(restarted).room
    line.close()


def test_the_screens_ask_for_an_invitation_and_then_a_name(home):
    desk = with_answers(OnlineDesk(home), UNINVITED)
    assert "invitation needed" in desk.open().open(online_routes.Lobby(SITE)).wait(0.2).text
    desk.press("end enter").wait(0.1).pick("Use an invitation")
    for text in "k7m2 qx9f dh4t", "Mina":
        desk.top.type(text, composing=False)
        desk.press("enter")
    request = desk.top.account.asking
    assert (request.name, request.code) == ("Mina", "k7m2 qx9f dh4t")
    assert "shown only this once" in desk.wait(0.1).text


def test_a_server_keeps_its_replays_within_the_limit(serve, tmp_path):
    fill_club(url := f"sqlite:///{tmp_path}/club")
    serve("--database", url, replay_mb=0)
    eventually(lambda: not any(match.replay for match in rows_of(url, "matches")))


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("shout", "use one of status, backup"),
        ("ban", "write it as chagok admin ban NAME"),
        ("ban Nobody", "nobody here has claimed the name Nobody"),
        ("ban Jo --days 3", "--days: cannot be used with ban"),
        ("unban Mina", "Mina is not banned"),
        ("rename Jo M1na", "already claimed"),
        ("rename Jo Player3", "the server gives out"),
        ("remove-score Jo dig", "Jo has no score on dig"),
        ("delete mina", "write the name exactly"),
        ("invite --uses 0", "--uses: "),
        ("invite-only perhaps", "use one of on, off"),
        ("uninvite 7", "no invitation 7"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(cli, home, words, complaint):
    cli("admin", "restore", SAMPLES / "backup-v1.backup")
    url = f"sqlite:///{home}/server/server.sqlite3"
    before = rows_of(url, "name_keys")
    status, out, err = cli("admin", *words.split())
    assert (status, out) == (2, "") and complaint in err and rows_of(url, "name_keys") == before
