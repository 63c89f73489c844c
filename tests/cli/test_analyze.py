import io
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.cli import jsonl
from chagok.cli.analysis.blocks import BlocksAnalyzer
from chagok.cli.analysis.chains import ChainsAnalyzer
from chagok.core.problem import Problem

from helpers import vector_bytes, vectors
from helpers.fuzz import mutated
from helpers.terminal import CHAGOK

GOOD = {"id": 7, "board": ["XX........"], "piece": "O", "field": ["RRRR.."]}


def analyze(data, game="blocks"):
    done = subprocess.run([*CHAGOK, "analyze", game, "--jsonl"], input=data, capture_output=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_the_reference_file_passes_through():
    cases = vectors("placements")
    expected = [{"id": case["id"], "placements": case["placements"]} for case in cases]
    assert analyze(vector_bytes("placements")) == (0, expected)


def test_the_reference_fields_pass_through():
    cases = vectors("chains")
    expected = [{key: value for key, value in case.items() if key != "field"} for case in cases]
    assert analyze(vector_bytes("chains"), "chains") == (0, expected)


def test_a_chain_is_shown_step_by_step_however_it_was_typed(cli, tmp_path):
    status, output, _ = cli("analyze", "chains", ".G..../.RG.../.RG.../RRG...")
    assert (status, "Step 2: 4 cells, 10 x 4 x 8 = 320\n  ..g..." in output) == (0, True)
    assert "Chain: 2. Score: 360.\nALL CLEAR!" in output
    (file := tmp_path / "field.txt").write_bytes(b". g . . . .\r\n.rg...  \r\n\r\n.rg...\r\nrrG...")
    assert cli("analyze", "chains", file)[1] == output


def test_each_answer_comes_before_the_next_question():
    command = [*CHAGOK, "analyze", "blocks", "--jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(GOOD).encode() + b"\n")
        process.stdin.flush()
        assert len(json.loads(process.stdout.readline())["placements"]) == 9


def test_bad_lines_are_answered_and_the_rest_go_on():
    lines = ["{", "[]", json.dumps(GOOD | {"piece": "Q"}), json.dumps(GOOD | {"board": ["X?"]})]
    lines += ['{"id": 1}', "x" * 200_000, "", json.dumps(GOOD)]
    status, replies = analyze("\n".join(lines).encode())
    assert status == 2
    assert [reply["id"] for reply in replies] == [None, None, 7, 7, 1, None, 7]
    assert replies[3]["error"].startswith("line 4: board: row 1 has the letter ?")
    assert replies[5]["error"] == "line 6: larger than the limit of 64 kB"
    assert "placements" in replies[6]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_as_windows_saves_it(encoding):
    typed = json.dumps(GOOD | {"board": [" xx.... ...."], "piece": "o "})
    assert analyze(f"{typed}\r\n\r\n".encode(encoding)) == analyze(json.dumps(GOOD).encode())


def test_a_position_is_drawn_for_a_person(cli):
    output = cli("analyze", "blocks", "XX......../X...XXXXXX/XX.XXXXXXX")[1]
    assert "O: 9 placements, 0 with a spin" in output
    assert "X@@@XXXXXX" in output


@pytest.mark.slow
@settings(max_examples=200)
@pytest.mark.parametrize(
    ("answer", "key"), [(BlocksAnalyzer().answer, "placements"), (ChainsAnalyzer().answer, "chain")]
)
@given(mutated(GOOD).map(lambda table: json.dumps(table).encode()) | st.binary(max_size=30))
def test_fuzz(capsys, answer, key, data):
    status = jsonl.serve(io.BytesIO(data), answer, str)
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert status == 2 * any("error" in reply for reply in replies)
    assert all(("error" in reply) != (key in reply) for reply in replies)


def test_an_option_may_come_before_the_position(cli):
    after = cli("analyze", "blocks", "XX........", "--piece", "T")
    assert after[0] == 0 and cli("analyze", "blocks", "--piece", "T", "XX........") == after


def placements(board, piece, **rules):
    answer = BlocksAnalyzer().answer({"board": board.split(), "piece": piece} | rules)
    return {(tuple(map(tuple, each["cells"])), each["spin"]) for each in answer["placements"]}


def test_placements_follow_the_rules_that_are_named():
    wedge, s_in_it = "XXXX..XXXX XXX..XXXXX", ((3, 0), (4, 0), (4, 1), (5, 1))
    assert (s_in_it, "mini") in placements(wedge, "S", rules=" League")
    assert (s_in_it, "none") in placements(wedge, "S", rules="modern")
    assert not placements("...XXXX... " * 21, "T") and placements(
        "...XXXX... " * 21, "T", rules="league"
    )
    assert len(placements("X....", "O", rules="pocket")) == 4
    with pytest.raises(Problem, match=r"rules: .* use one of modern, league"):
        placements("", "T", rules="tsu")


def test_named_rules_bring_their_half_turns():
    boards = [" ".join(case["board"]) for case in vectors("placements")[:40]]
    found = [(placements(board, "J"), placements(board, "J", rules="modern")) for board in boards]
    assert all(without <= with_them for without, with_them in found)
    assert any(without < with_them for without, with_them in found)
