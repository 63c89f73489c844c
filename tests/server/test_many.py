"""Two processes and a real Redis."""

import asyncio
import json
from collections import Counter

import pytest
from redis import Redis as RedisClient
from redis import StrictRedis
from websockets.asyncio.client import connect

from chagok.net.encoding import encode
from chagok.net.link import read_address
from chagok.net.messages import Hello

from helpers.server import eventually, free_port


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


def test_160_join_at_once_through_the_other_process(redis, serve):
    one, two = (serve("--redis", redis.url, per_address=200, guesses=200) for _ in range(2))

    async def join_all():
        async def join(socket, number):
            await socket.send(encode(Hello("join", f"R{number % 16}", make=True)))
            while isinstance(data := await socket.recv(), bytes):
                pass
            answer = json.loads(data)
            return answer.get("reason", answer["type"])

        async def all_at(server, count):
            url = read_address(server.url).socket
            sockets.extend([await connect(url, proxy=None) for _ in range(count)])
            with RedisClient.from_url(redis.url) as slow:
                slow.client_pause(5 * count)  # so that they are all asking at one moment
            return await asyncio.gather(*map(join, sockets[-count:], range(count)))

        sockets = []
        answers = await all_at(one, 16) + await all_at(two, 160)
        for socket in sockets:
            socket.transport.abort()
        return answers

    assert Counter(asyncio.run(join_all())) == {"welcome": 176}
    assert (one.metric("rooms"), two.metric("rooms")) == (16, 0)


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


def with_own_urls(serve, redis, wrong_port=None):
    ports = free_port(), free_port()
    servers = [
        serve("--redis", redis.url, "--port", port, "--own-url", f"127.0.0.1:{wrong_port or port}")
        for port in ports
    ]
    eventually(lambda: len(StrictRedis.from_url(redis.url).keys("*socket:*")) == 2)
    return servers


def published(redis):
    return "cmdstat_publish" in StrictRedis.from_url(redis.url).info("commandstats")


def test_clients_are_sent_to_their_rooms_process_and_nothing_is_relayed(serve, redis, crowd):
    one, two = with_own_urls(serve, redis)
    a, b = crowd.duel(one, two)
    quick = crowd.join(one, "quick"), crowd.join(two, "quick")
    crowd.until(lambda: all(client.live for client in quick))
    b._link.close()  # so that it resumes, by way of the other process
    crowd.until(lambda: b.live.starts == 2)
    assert not published(redis)
    two.close()
    crowd.finish(a, b)
    crowd.finish(*quick)
    assert b.address.site == two.url and b.live.starts == 2


def test_a_client_that_cannot_reach_that_process_is_relayed(serve, redis, crowd):
    nowhere = free_port()
    crowd.finish(*crowd.duel(*with_own_urls(serve, redis, wrong_port=nowhere)))
    assert published(redis)
