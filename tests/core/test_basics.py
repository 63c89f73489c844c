import pytest

from chagok.core.prng import GARBAGE, Prng
from chagok.core.problem import Problem
from chagok.core.text import decode, parse_json, parse_toml
from chagok.core.ticks import clock


def test_the_generator_is_splitmix64():
    random = Prng(0)
    assert [random.below(2**64) for _ in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_streams_differ():
    assert Prng(1).below(2**64) != Prng(1, GARBAGE).below(2**64)


@pytest.mark.parametrize(
    ("ticks", "places", "text"),
    [(0, 0, "0:00"), (3915, 2, "1:05.25"), (59, 1, "0:00.9"), (216_300, 0, "1:00:05")],
)
def test_clock(ticks, places, text):
    assert clock(ticks, places) == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode(f"a = 1{ending}# 차곡{ending}".encode(encoding)) == "a = 1\n# 차곡\n"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: decode("a = 1\n# 차곡".encode("cp949")), "line 2 is not UTF-8"),
        (lambda: decode(b" " * 70_000), "limit of 64 kB"),
        (lambda: parse_toml("a = " + "[\n" * 5000), "nested too deeply"),
        (lambda: parse_toml("a." * 3000 + "a = 1"), "line 1 is longer"),
        (lambda: parse_json("[" * 60_000), "nested too deeply"),
    ],
)
def test_limits_are_named(attempt, message):
    with pytest.raises(Problem, match=message):
        attempt()


def test_a_problem_never_carries_an_escape():
    assert str(Problem("bad {name}", name="\x1b[2J{x}").at("a\nb")) == "a?b: bad ?[2J{x}"
