import contextlib
import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

from helpers import ROOT
from helpers.desk import Desk
from helpers.postgresql import PostgreSQL
from helpers.server import Crowd, Redis, Server, program
from helpers.terminal import NO_REGISTRY, Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# The engine is compiled once for all the tests, and not into the user's own cache.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".numba_cache"))

# A test that uses one of these, itself or through another fixture, drives a real program.
PROCESS_FIXTURES = {"terminal", "serve", "redis", "postgresql", "desktop", "browser", "package"}
# These tests are of a pty, and import modules that Windows lacks.
collect_ignore = ["terminal"] if sys.platform == "win32" else []


def pytest_addoption(parser):
    add = parser.addoption
    add("--quick", action="store_true", help="leave out slow tests, and all that start a process")
    add("--no-skips", action="store_true", help="fail the run if any test is skipped")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--quick"):
        return
    kept, left_out, cases_seen = [], [], Counter()
    for test in items:
        name, _, _ = test.nodeid.partition("[")
        cases_seen[name] += 1
        (kept if is_quick(test, cases_seen[name]) else left_out).append(test)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def is_quick(test, case_number):
    if PROCESS_FIXTURES.intersection(test.fixturenames):
        return False
    if slow := test.get_closest_marker("slow"):
        return "keep_every" in slow.kwargs and case_number % slow.kwargs["keep_every"] == 0
    return True


@pytest.fixture(scope="session", autouse=True)
def no_processes_if_quick(pytestconfig):
    """A test that starts a process without one of those fixtures is skipped as it tries to."""

    def skip(*_, **__):
        pytest.skip("starts a process, which --quick leaves out")

    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("--quick"):
            patch.setattr(subprocess.Popen, "__init__", skip)
        yield


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, which --no-skips counts as a failure.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, and an English UTF-8 locale."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "NO_COLOR", "COLORTERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("CHAGOK_DATABASE", raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("CHAGOK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CHAGOK_DEBUG", "1")
    monkeypatch.setenv("npm_config_registry", NO_REGISTRY)
    return tmp_path / "home"


@pytest.fixture
def desk(home):
    return Desk(home)


@pytest.fixture
def terminal(home):
    """Starts `chagok ARGUMENTS` on a pty, and ends whatever is still running afterwards."""
    started = []

    def start(*arguments, **options):
        started.append(Terminal(arguments, home, **options))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its status, output and errors."""
    from chagok.cli.main import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def serve(tmp_path):
    """Starts `chagok serve ARGUMENTS` with these limits. None may log a traceback."""
    started = []

    def start(*arguments, equal_priority=True, **limits):
        log = tmp_path / f"server{len(started)}.log"
        started.append(Server(log, arguments, limits, equal_priority))
        return started[-1]

    yield start
    for each in started:
        each.close()
    for each in started:
        assert "Traceback" not in each.log


@pytest.fixture
def redis(tmp_path):
    yield (redis := Redis(tmp_path))
    redis.kill()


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


@pytest.fixture
def crowd():
    with contextlib.closing(Crowd()) as crowd:
        yield crowd


@pytest.fixture
def ssh_options(tmp_path):
    """With none of this machine's own keys, hosts or settings."""
    settings = {
        "UserKnownHostsFile": tmp_path / "known",
        "StrictHostKeyChecking": "accept-new",
        "HostKeyAlias": "game",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "IdentityFile": tmp_path / "none",
        "SendEnv": "LANG",
    }
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]


@pytest.fixture
def ssh(terminal, ssh_options):
    """Starts the real client on a pty."""

    def start(server, key=None, **more):
        identity = ["-i", key] if key else []
        words = [*ssh_options, *identity, "-p", server.ssh_port, "127.0.0.1"]
        return terminal(*words, program=[program("ssh")], **more)

    return start
