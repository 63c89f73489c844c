"""The tables and the queries, on SQLite and on PostgreSQL, with a clock that the test turns."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from chagok.core.problem import Problem
from chagok.net.account_messages import AccountRequest
from chagok.net.limits import Limits
from chagok.net.messages import Hello
from chagok.net.reasons import Refusal
from chagok.server.accounts import queries
from chagok.server.accounts.identities import Origin
from chagok.server.accounts.requests import change, view_for
from chagok.server.database import engine
from chagok.server.database.tables import metadata

from helpers import SAMPLES


class Accounts:
    """Each device has an address of its own, unless it is given one."""

    def __init__(self, url):
        self.engine = engine.make_engine(engine.database_url(url, ""))
        self.now, self.limits = 1_800_000_000, Limits()
        engine.upgrade(self.engine)

    def _caller(self, secret, address=None):
        device = Origin("").device(Hello(secret=secret))
        return queries.Caller(device, "computer", address or secret, self.now)

    def do(self, secret, action, address=None, **more):
        """The view that follows, or else the reason for the refusal."""
        caller, request = self._caller(secret, address), AccountRequest(action, **more)
        try:
            with engine.writing(self.engine) as db:
                outcome = change(db, caller, request, self.limits)
        except Refusal as refusal:
            outcome = refusal
        return getattr(outcome, "reason", outcome)

    def view(self, secret):
        with self.engine.connect() as db:
            return view_for(db, self._caller(secret))

    def add(self, owner, newcomer):
        return self.do(newcomer, "enter", code=self.do(owner, "link").code)

    def rows(self):
        with self.engine.connect() as db:
            return {name: db.execute(t.select()).all() for name, t in metadata.tables.items()}


@pytest.fixture
def accounts(database):
    yield (accounts := Accounts(database))
    accounts.engine.dispose()


def at_once(work, count=6):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, [f"device {number}" for number in range(count)]))


def test_the_migrations_make_the_tables_and_a_newer_database_is_left_alone(accounts):
    with accounts.engine.connect() as db:
        context = MigrationContext.configure(db, opts={"version_table": engine.VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
    with engine.writing(accounts.engine) as db:
        db.execute(text("UPDATE chagok_version SET version_num = '99'"))
    with pytest.raises(Problem, match=r"made by a newer Chagok \(version 99"):
        engine.upgrade(accounts.engine)


def test_postgresql_must_be_able_to_hold_any_name(postgresql):
    accounts = Accounts(postgresql.url(postgresql.new_database("SQL_ASCII")))
    assert accounts.do("mina", "claim", name="미나").name == "미나"
    accounts.engine.dispose()
    with pytest.raises(Problem, match="--database: its encoding is LATIN1"):
        Accounts(postgresql.url(postgresql.new_database("LATIN1")))


def test_a_database_of_version_1_still_opens(tmp_path):
    accounts = Accounts(f"sqlite:///{shutil.copy(SAMPLES / 'server-v1.sqlite3', tmp_path)}")
    assert [device.this for device in accounts.view("phone").devices] == [False, True]
    assert accounts.do("other", "claim", name="MINA") == "name_taken"
    assert accounts.do("other", "claim", name="ㅊㅏㄱㅗㄱ") == "name_taken"
    assert accounts.do("new", "enter", code="GX7R-H6PR-69UH-4D49-6H94").name == "Mina"
    accounts.engine.dispose()


def test_a_name_has_one_owner_and_a_device_one_name(accounts):
    outcomes = at_once(lambda device: accounts.do(device, "claim", name="Mina  Kim"))
    assert outcomes.count("name_taken") == 5
    owner = next(f"device {n}" for n, outcome in enumerate(outcomes) if outcome != "name_taken")
    assert accounts.view(owner).name == "Mina Kim"
    assert accounts.do(owner, "claim", name="mina kim").recovery == ""  # a second press
    assert accounts.do(owner, "claim", name="Jo") == "has_account"
    assert accounts.do("jo", "claim", name="Ｍ1na_Kim") == "name_taken"
    assert accounts.do("jo", "claim", name="Jo").name == "Jo"
    assert accounts.add(owner, "jo") == "has_account"


def test_a_device_code_works_once_for_ten_minutes_however_it_is_typed(accounts):
    accounts.do("mina", "claim", name="Mina")
    replaced, expired = accounts.do("mina", "link").code, accounts.do("mina", "link").code
    assert accounts.do("phone", "enter", code=replaced) == "wrong_code"
    accounts.now += 600
    assert accounts.do("phone", "enter", code=expired) == "wrong_code"
    code = accounts.do("mina", "link").code
    accounts.now += 599
    typed = code.lower().replace("-", " – ", 1).replace("-", "")
    outcomes = at_once(lambda device: accounts.do(device, "enter", code=typed))
    assert outcomes.count("wrong_code") == 5 and len(accounts.view("mina").devices) == 2
    assert accounts.do("phone", "enter", code="ABC") == "not_a_code"


def test_guessing_stops_an_address_for_a_while_and_nobody_else(accounts):
    accounts.do("mina", "claim", name="Mina")
    accounts.limits = Limits(wrong_codes=3)
    outcomes = at_once(lambda device: accounts.do(device, "enter", "one place", code="0" * 9))
    assert sorted(outcomes) == ["wrong_code"] * 3 + ["wrong_codes"] * 3
    code = accounts.do("mina", "link").code
    assert accounts.do("guesser", "enter", "one place", code=code) == "wrong_codes"
    assert accounts.do("phone", "enter", code=code).name == "Mina"
    accounts.now += 600
    code = accounts.do("mina", "link").code
    assert accounts.do("tablet", "enter", "one place", code=code).name == "Mina"


@pytest.mark.parametrize(("guesses", "survives"), [(4, True), (5, False)])
def test_guesses_from_many_addresses_spoil_a_code_before_they_find_it(accounts, guesses, survives):
    accounts.do("mina", "claim", name="Mina")
    code = accounts.do("mina", "link").code
    at_once(lambda device: accounts.do(device, "enter", code=code[:3] + "000000"), guesses)
    assert (accounts.do("phone", "enter", code=code) != "wrong_code") == survives
    assert accounts.add("mina", "tablet").name == "Mina"


def test_a_recovery_code_is_replaced_when_used_and_gets_into_a_full_account(accounts):
    accounts.limits = Limits(devices=2)
    first = accounts.do("lost", "claim", name="Mina").recovery
    accounts.add("lost", "phone")
    accounts.now += 60
    assert accounts.do("phone", "link") == "devices"
    second = accounts.do("phone", "recovery").recovery
    assert accounts.do("new", "enter", code=first) == "wrong_code"
    third = accounts.do("new", "enter", code=second.lower()).recovery
    assert [accounts.view(each).name for each in ("lost", "phone", "new")] == ["", "Mina", "Mina"]
    assert accounts.do("newer", "enter", code=second) == "wrong_code"
    assert accounts.do("newer", "enter", code=third).name == "Mina"


def test_a_removed_device_can_do_nothing_and_cannot_use_its_own_code(accounts):
    accounts.do("mina", "claim", name="Mina")
    accounts.do("jo", "claim", name="Jo")
    mina, stolen = accounts.add("mina", "stolen").devices
    code = accounts.do("stolen", "link").code
    assert accounts.do("jo", "remove", device=mina.id) == "no_device"
    assert len(accounts.do("mina", "remove", device=stolen.id).devices) == 1
    for action in "link", "recovery", "remove", "delete":
        assert accounts.do("stolen", action, name="Mina", device=mina.id) == "no_account"
    assert accounts.do("stolen", "enter", code=code) == "wrong_code"


def test_only_hashes_are_kept_and_deleting_leaves_nothing(accounts):
    recovery = accounts.do("her secret", "claim", "192.0.2.7", name="Mina").recovery
    code = accounts.do("her secret", "link").code
    before = accounts.rows()
    kept = str(before).replace("-", "")
    for secret in "her secret", "192.0.2.7", code, recovery:
        assert secret.replace("-", "") not in kept
    assert accounts.do("her secret", "delete", name="Jo") == "other_name"
    assert accounts.do("her secret", "delete", name="mina").name == ""
    assert [name for name, rows in accounts.rows().items() if rows] == ["address_uses"]
    assert accounts.do("another", "claim", name="Mina").name == "Mina"
    assert accounts.rows()["players"][0].id != before["players"][0].id


def test_an_address_may_claim_only_so_many_names_in_an_hour(accounts):
    accounts.limits = Limits(claims=2)
    outcomes = at_once(lambda device: accounts.do(device, "claim", "club", name=device))
    assert outcomes.count("claims") == 4
    accounts.now += 3600
    assert accounts.do("late", "claim", "club", name="Late").name == "Late"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "chagok.db",
        "mysql://a:pw@b/c",
        "postgres://a:pw@b:x/c",
        "postgres://a:p@pw@b/c",
        "sqlite://",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(cli, url):
    status, _, errors = cli("serve", "--port", 0, "--database", url)
    assert status == 2 and "--database: not a database's URL" in errors and "pw" not in errors
