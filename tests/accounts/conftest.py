import contextlib

import pytest

from helpers.postgresql import PostgreSQL


@pytest.fixture(scope="session")
def postgresql():
    with contextlib.closing(PostgreSQL()) as started:
        yield started


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database(request, tmp_path):
    """The URL of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'accounts.sqlite3'}"
    postgresql = request.getfixturevalue("postgresql")
    return postgresql.url(postgresql.new_database())
