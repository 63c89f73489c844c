"""Two processes and a real Redis."""

import pytest


@pytest.fixture
def servers(redis, serve):
    return serve("--redis", redis.url), serve("--redis", redis.url)


def test_rooms_lists_and_quick_matches_are_shared(servers, crowd):
    one, two = servers
    host, looking = crowd.join(one, "create", listed=True), crowd.join(two, "list")
    crowd.until(lambda: looking.rooms)
    guest = crowd.join(two, room=looking.rooms[0].code, make=False)
    quick = crowd.join(two, "quick"), crowd.join(one, "quick")
    crowd.start(host, guest)
    watcher = crowd.join(two, room=host.room.code, watching=True)
    crowd.until(lambda: watcher.live and all(client.live for client in quick))
    assert (one.metric("rooms"), two.metric("rooms")) == (1, 1)
    crowd.finish(guest, host, watcher)
    crowd.finish(*quick)


def test_a_player_resumes_through_another_process(servers, crowd):
    one, two = servers
    a, b = crowd.duel(one, two)
    two.process.kill()
    b.address = a.address  # as a load balancer would have it
    crowd.until(lambda: b.live.starts == 2)
    crowd.finish(a, b)


def test_killing_a_process_ends_only_its_own_matches(servers, crowd):
    one, two = servers
    doomed, spared = crowd.duel(one, two, "DOOMED"), crowd.duel(two, two, "SPARED")
    one.process.kill()
    crowd.until(lambda: doomed[1].fault)
    assert "the server that held this room has stopped" in str(doomed[1].fault)
    assert doomed[0].away_since is not None
    assert crowd.join(two, room="DOOMED").room.faces[0].member == 1  # its code is free again
    crowd.finish(*spared)


def test_restarting_redis_ends_no_match_and_the_directory_rebuilds(servers, redis, crowd):
    one, two = servers
    local, across = crowd.duel(one, one, "LOCAL"), crowd.duel(one, two, "ACROSS")
    redis.kill()
    crowd.until(lambda: not one.metric("redis_up") and not two.metric("redis_up"))
    assert two.get("healthz") == (200, '{"status": "ok", "redis": false, "database": true}')
    assert crowd.join(two, room="LOCAL").fault.reason == "cut_off"
    made = crowd.join(two, "create")
    quick = crowd.join(one, "quick"), crowd.join(two, "quick")
    redis.start()
    crowd.until(lambda: one.metric("redis_up") and two.metric("redis_up"))
    assert crowd.join(one, room=made.room.code, make=False).room.faces[0].member == made.member
    assert crowd.join(two, room="LOCAL", watching=True).room.playing
    crowd.until(lambda: all(client.live for client in quick))
    assert [client.live.starts for client in local] == [1, 1]
    crowd.finish(*local)
    crowd.finish(*across)


def test_a_draining_process_leaves_the_queue_to_the_others(servers, crowd):
    one, two = servers
    crowd.duel(one, one)
    waiting = crowd.join(one, "quick")
    one.process.terminate()
    crowd.until(lambda: waiting.fault)
    assert crowd.join(two, "quick").room.searching


def test_a_draining_process_carries_on_for_a_match_that_passes_through_it(servers, crowd):
    one, two = servers
    a, b = crowd.duel(one, two)
    crowd.until(lambda: a.live.match.tick > 20)
    two.process.terminate()
    crowd.until(lambda: two.metric("stopping") and a.live.match.tick > 90)
    assert b.live.starts == 1
    crowd.finish(a, b)
    b.close()
    crowd.until(lambda: two.process.poll() == 0)
