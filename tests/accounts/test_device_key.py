import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.hosts.computer import ComputerDevice
from chagok.hosts.device_key import read_key, secret_from
from chagok.net.account_messages import ANSWERS, REQUESTS, AccountRequest, encode_account
from chagok.net.encoding import decode

from helpers import SAMPLES
from helpers.accounts import MINA
from helpers.fuzz import mutated

SAMPLE = SAMPLES / "device-key-v1.json"
SITE = "https://example.org/"


def test_a_stored_key_gives_the_secret_that_it_always_did():
    secret = ComputerDevice(str(SAMPLE)).secret_for(SITE)
    assert secret == "f3f4d3e69d5fb1b8708231f4c221e938162a6f0b649c4df5b6737350d2b41c9c"


def test_each_server_and_each_bot_has_its_own_secret():
    key = read_key(SAMPLE.read_bytes())
    sites = "http://example.org/ https://example.org:8/ https://example.org/a/ https://example.com/"
    secrets = [secret_from(key, site) for site in [SITE, *sites.split()]]
    secrets += [secret_from(key, SITE, bot) for bot in ("", "Bot 5", "Deep")]
    assert len(set(secrets)) == 8
    assert secret_from(key, "https://example.org:443/") == secrets[0]


def test_games_that_start_together_make_one_private_key(home):
    path = home / "device-key.json"
    with ThreadPoolExecutor(4) as pool:
        secrets = set(pool.map(lambda _: ComputerDevice(str(path)).secret_for(SITE), range(4)))
    assert len(secrets) == 1
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "error"),
    [("", "not valid JSON"), ('{"key": "5ec2e7"}', "64 hex"), ('{"version": 2}', "newer Chagok")],
)
def test_an_unreadable_key_is_left_alone_and_its_player_is_a_guest(tmp_path, text, error):
    (path := tmp_path / "key.json").write_text(text)
    device = ComputerDevice(str(path))
    assert device.secret_for(SITE) == device.secret_for(SITE) != ""
    with pytest.raises(Problem, match=f"key.json: .*{error}") as raised:
        device.keep_key()
    assert path.read_text() == text and "5ec2e7" not in str(raised.value)


def test_a_key_that_could_not_be_saved_at_first_is_saved_later(tmp_path):
    (tmp_path / "home").touch()
    path = str(tmp_path / "home" / "key.json")
    device = ComputerDevice(path)
    secret = device.secret_for(SITE)
    with pytest.raises(Problem, match="cannot be written"):
        device.keep_key()
    os.remove(tmp_path / "home")
    device.keep_key()
    assert ComputerDevice(path).secret_for(SITE) == secret


@given(mutated(json.loads(SAMPLE.read_text())).map(json.dumps).map(str.encode) | st.binary())
def test_any_file_is_a_key_or_a_problem(data):
    try:
        assert len(read_key(data)) == 32
    except Problem as problem:
        assert str(problem)


@pytest.mark.parametrize(("message", "known"), [(AccountRequest(), REQUESTS), (MINA, ANSWERS)])
@given(data=st.data())
def test_any_message_is_read_or_is_a_problem(message, known, data):
    assert decode(encode_account(message), known) == message
    table = data.draw(mutated(json.loads(encode_account(message))))
    try:
        assert isinstance(decode(json.dumps(table).encode(), known), type(message) | None)
    except Problem as problem:
        assert str(problem)
