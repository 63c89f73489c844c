import pytest
from sqlalchemy import delete, text
from sqlalchemy.exc import SQLAlchemyError

from chagok.net.ladders import rank_of, shown_rating
from chagok.server.database import engine, tables
from chagok.server.results.queries import DAY, standing_of, store_match
from chagok.server.results.ratings import (
    MODEL,
    MOST_FROM_ONE_OPPONENT,
    OPPONENT_DAYS,
    Skill,
    after_match,
)

from helpers.results import add_players, opened, result, rows_of


@pytest.fixture
def store(database):
    with opened(database) as made:
        with engine.writing(made) as db:
            add_players(db, "Mina", "Jo", "Sam")

        def store(*arguments, **more):
            with engine.writing(made) as db:
                kept = store_match(db, result(*arguments, **more), None)
            return [change.after for change in kept.ratings]

        store.engine = made
        yield store


def test_the_model_gives_the_example_that_openskill_publishes():
    """Its README has two new players beat two others."""
    teams = [[MODEL.rating(), MODEL.rating()] for _ in range(2)]
    [[winner, _], [loser, _]] = MODEL.rate(teams)
    assert (winner.mu, winner.sigma) == pytest.approx((26.964294621803063, 8.177962604389991))
    assert (loser.mu, loser.sigma) == pytest.approx((23.035705378196937, 8.177962604389991))


def test_a_surprise_moves_ratings_more_and_a_sure_rating_moves_less():
    assert [skill.rating for skill in after_match(Skill(), Skill())] == [1605, 1395]
    strong, weak = Skill(30, 3), Skill(20, 3)
    expected, _ = after_match(strong, weak)
    upset, _ = after_match(weak, strong)
    assert 0 < expected.mu - strong.mu < upset.mu - weak.mu < 105 / 40


def test_a_rating_is_provisional_for_ten_matches():
    assert (shown_rating(1605, 9), rank_of(1605, 9)) == ("1605?", None)
    assert (shown_rating(1605, 10), rank_of(1605, 10).name) == ("1605", "gold")
    assert rank_of(-5, 10).name == "stone"


def test_a_match_that_is_stored_twice_counts_once(store, database):
    assert store("A", 1, 2) == store("A", 1, 2) == [1605, 1395]
    assert [(row.played, row.won) for row in rows_of(database, "ratings")] == [(1, 1), (1, 0)]
    assert len(rows_of(database, "matches")) == 1


def test_each_ladder_has_its_own_rating(store):
    store("A", 1, 2)
    assert (
        store("B", 2, 1, ladder="chains") == store("C", 2, 1, ladder="blocks bots") == [1605, 1395]
    )


def test_ratings_do_not_change_if_the_match_cannot_be_stored(store, database):
    with engine.writing(store.engine) as db:
        db.execute(text("ALTER TABLE seats RENAME COLUMN figures TO gone"))
    with pytest.raises(SQLAlchemyError):
        store("A", 1, 2)
    assert rows_of(database, "ratings") == rows_of(database, "matches") == []


def test_two_accounts_can_gain_only_so_much_from_each_other(store):
    for number in range(12):
        winner, loser = store(f"A{number}", 1, 2)
    assert winner == 1500 + MOST_FROM_ONE_OPPONENT
    assert store("again", 1, 2) == [winner, loser]
    assert store("another", 1, 3)[0] > winner
    assert store("back", 2, 1)[0] > loser
    with store.engine.connect() as db:
        before = standing_of(db, 1, "blocks")
    assert before.played == 15
    assert store("later", 1, 2, (OPPONENT_DAYS + 1) * DAY)[0] > before.skill.rating


def test_an_account_that_is_deleted_during_its_match_still_loses_it(store, database):
    with engine.writing(store.engine) as db:
        db.execute(delete(tables.players).where(tables.players.c.id == 2))
    assert store("A", 1, 2) == [1605]
    assert [(row.player, row.name) for row in rows_of(database, "seats")] == [(1, ""), (None, "")]
