import pytest

from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.storage.folders import Folders
from chagok.storage.quota import BLOCK, QuotaStore

from helpers.desk import solo


def begin(store, game_id):
    store.append(game_id, solo(), Recording.begin(solo()).take())


def test_old_replays_make_way_but_unfinished_games_do_not(home):
    store = QuotaStore(Folders(str(home), str(home)), 3 * BLOCK)
    for game_id in "abcde":
        begin(store, game_id)
        store.finish(game_id, None)
    assert [saved.name[-8] for saved in store.replays(0, 9)[1]] == ["e", "d", "c"]
    for game_id in "fgh":
        begin(store, game_id)
        store.shelve(game_id)
    with pytest.raises(Problem, match="12 kB on this server are full"):
        begin(store, "i")
    assert len(store.unfinished()) == 3
