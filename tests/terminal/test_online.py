import re

from chagok.net.link import read_address

from helpers.server import eventually, free_port, listening


def test_two_terminals_play_and_see_the_same_result(serve, terminal):
    url = serve().url
    a = terminal("join", url, "--room", "x", "--name", "민아").until("Room X")
    b = terminal("join", url + "#room=X", "--name", "Jo", "--game", "chains").until("민")
    for player in a, b:
        player.send("\r")
    a.until(lambda: b.listen(0.02) and "NEXT" in a.screen.text)
    a.drop_until("Rematch", b)
    for player in a, b:
        player.until("Review")  # which is offered once the replay is on disk
    assert "Jo wins!" in a.screen.text and "You win!" in b.screen.text
    scores = [set(re.search(r"Score +(\S+) +(\S+)", each.screen.text).groups()) for each in (a, b)]
    assert scores[0] == scores[1] and len(scores[0]) == 2  # each has their own column first
    assert a.send("\x03").exit_status() == 130 and not a.left_behind()
    b.pick("Back to the room").until("Waiting for players")


def test_hosting_for_friends(terminal, crowd):
    host = terminal().pick("Online").pick("Host for friends").until("Listen on the local network?")
    host.pick("No, on this computer only").until("It is running at")
    url, port = re.search(r"http://127.0.0.1:(\d+)/", host.screen.text).group(0, 1)
    friend = crowd.join(read_address(url).site, "create", name="Friend", listed=True)
    host.pick("Go to the rooms").pick(friend.room.code).until("Team")
    assert host.send("\x03").exit_status() == 130
    crowd.until(lambda: friend.fault)
    assert friend.fault.reason == "stopping"
    eventually(lambda: not listening(int(port)))


def test_a_server_that_is_not_there(terminal):
    player = terminal("join", f"127.0.0.1:{free_port()}")
    assert player.exit_status() == 1 and not player.left_behind()
    assert "cannot connect: Connection refused" in player.screen.text
