import json
import subprocess
import sys

import pytest

from chagok.blocks.rulesets import MODERN
from chagok.cli.position import from_position
from chagok.core.problem import Problem
from chagok.ui import routes

from helpers import vector_bytes, vectors
from helpers.desk import solo
from helpers.pasted import FLAGS, HOSTILE, ISHIKAWA, QUIZ, blank_pages
from helpers.terminal import CHAGOK


def analyze(data, *arguments):
    done = subprocess.run([*CHAGOK, "analyze", *arguments], input=data, capture_output=True)
    return done.returncode, done.stdout.decode()


def test_every_page_is_shown_or_one_is_worked_out(cli):
    output = cli("analyze", "blocks", FLAGS)[1]
    assert "Page 2 of 4\n차곡 😀 100%\nQueue: L\n  XX.XXXXXXX\n" in output
    assert "placements" not in output
    output = cli("analyze", "blocks", QUIZ, "--page", 2)[1]
    assert output.startswith("Page 2 of 5\n#Q=[T](O)S\nHold: T\nQueue: OS\n  IIII......\n")
    assert "O: 9 placements" in output


def test_a_comment_cannot_reach_the_terminal(cli):
    assert cli("analyze", "blocks", HOSTILE)[1].replace("\n", "").isprintable()


def test_a_link_is_worked_out(cli):
    output = cli("analyze", "chains", "puyonexus.com/chainsim/?chain=70000047000047000447000")[1]
    assert "Chain: 2. Score: 360." in output


def test_a_drawing_need_not_be_one_that_a_game_could_start_from(cli):
    assert cli("analyze", "blocks", "XXXXXXXXXX")[0] == 0
    assert "Chain: 1." in cli("analyze", "chains", "RRRR../" + "....../" * 20)[1]


def test_export(cli):
    link = "https://fumen.zui.jp/?v115@bhB8ReAgH"
    every = f"fumen:\n{link}\n\ntext:\nversion: 1\nXX........\n"
    assert cli("analyze", "blocks", "XX........", "--export") == (0, every, "")
    assert cli("analyze", "blocks", "--export", link) == (0, every, "")
    assert cli("analyze", "blocks", "XX........", "--export", "Fumen")[1] == link + "\n"
    assert "page 1 of 5" in cli("analyze", "blocks", QUIZ, "--export")[2]
    third = cli("analyze", "blocks", QUIZ, "--page", 3, "--export", "text")[1]
    assert third == "version: 1\nqueue: S\nhold: O\n.....T....\nIIIITTT...\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("blocks", QUIZ, "--page", 6), "from 1 to 5"),
        (("blocks", QUIZ, "--export", "png"), "--export: "),
        (("blocks", QUIZ, "--export", "--piece", "T"), "--piece: cannot be used with --export"),
        (("blocks", "--jsonl", "--page", 1), "--page: cannot be used with --jsonl"),
        (("chains", ISHIKAWA, "--export", "fumen"), "use one of ishikawapuyo, puyonexus, text"),
        (("blocks", "opener.fumen"), "opener.fumen: no such file"),
    ],
)
def test_mistakes(cli, arguments, message):
    status, _, errors = cli("analyze", *arguments)
    assert (status, message in errors) == (2, True)


def load_pages(typed, rules):
    return from_position(routes.Play(solo("practice", rules)), typed, None).pages


def test_typed_in_a_file_or_piped(cli, tmp_path):
    long = blank_pages(40)
    (file := tmp_path / "saved").write_text(long + "\r\n", "utf-16")
    assert len(load_pages(long, MODERN)) == 2560
    assert load_pages(str(file), MODERN) == load_pages(long, MODERN)
    assert analyze(long.encode(), "blocks") == cli("analyze", "blocks", long)[:2]
    file.write_text(long[:-1])
    with pytest.raises(Problem, match="saved: page 2560: cut short"):
        load_pages(str(file), MODERN)


def test_pages_as_json_lines():
    lines = [{"id": 1, "fumen": "v115@bhB8ReAgH"}, {"id": 2, "fumen": 115}]
    status, output = analyze("\n".join(map(json.dumps, lines)).encode(), "blocks", "--jsonl")
    good, bad = map(json.loads, output.splitlines())
    assert good == {"id": 1, "pages": [{"board": ["XX........"], "comment": ""}]}
    assert (status, bad["error"]) == (2, "line 2: fumen: not a fumen, which starts with v115@")


def test_the_reference_fumens_pass_through():
    cases = vectors("fumen")
    replies = analyze(vector_bytes("fumen"), "blocks", "--jsonl")[1].splitlines()
    assert list(map(json.loads, replies)) == [{"id": c["id"], "pages": c["pages"]} for c in cases]


def test_a_plain_launch_loads_none_of_this():
    code = (
        "import sys, chagok.cli.main, chagok.cli.play; print('chagok.core.pasted' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
