"""The file that keeps a player's mistakes as puzzles, and which of a review's go into it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from chagok.core import schema
from chagok.core.problem import Phrase, Problem
from chagok.core.rules import NEWEST_REVISION
from chagok.core.schema import Flag, ListOf, OneOf
from chagok.learn.saved import ProgressFile
from chagok.match.games import game_of, rule_sets_in
from chagok.match.setup_table import read_position, write_position
from chagok.modes.retry import RETRIES
from chagok.review.games import game_review_for
from chagok.review.puzzles import MistakePuzzle
from chagok.review.reasons import KINDS, WASTED_KEYS
from chagok.review.review import Review
from chagok.review.turn_reader import PIECES_AHEAD
from chagok.review.verdict import Verdict

FROM_A_GAME, MOST_KEPT = 5, 50  # the second is for each game
_KEYS = ("rules", "start", "carried", "played", "better", "reason", "solved")


class _Puzzle(schema.Kind):
    def __init__(self, game: str) -> None:
        self._game = game

    def allowed(self) -> Phrase:
        return schema.TableOf(_KEYS, self).allowed()

    def read(self, value: object, key: str) -> MistakePuzzle:
        found = schema.entries(value, _KEYS, key)
        schema.require(found, _KEYS, key)
        try:
            return self._read(found)
        except Problem as problem:
            raise problem.at(key) from None

    def _read(self, found: dict[str, Any]) -> MistakePuzzle:
        known = rule_sets_in(NEWEST_REVISION).items()
        rule_sets = {name: rules for name, rules in known if rules.game == self._game}
        rules = rule_sets[OneOf(*rule_sets).read(found["rules"], "rules")]
        start, read_move = read_position(found["start"], rules), game_review_for(rules).read_move
        if not start.queue:
            raise Problem("missing").at("queue")
        reason = found["reason"]
        return MistakePuzzle(
            rules,
            start,
            RETRIES[self._game].read_values(found["carried"], "carried"),
            read_move(found["played"]),
            read_move(found["better"]),
            None if reason is None else KINDS[OneOf(*KINDS).read(reason, "reason")],
            Flag().read(found["solved"], "solved"),
        )

    def write(self, value: MistakePuzzle) -> dict[str, object]:
        write_move = game_review_for(value.rules).write_move
        return {
            "rules": value.rules.name,
            "start": write_position(value.start),
            "carried": value.retry.changed_values,
            "played": write_move(value.played),
            "better": write_move(value.better),
            "reason": value.kind and value.kind.name,
            "solved": value.solved,
        }


class Mistakes(NamedTuple):
    """The latest come first."""

    blocks: Annotated[tuple[MistakePuzzle, ...], ListOf(_Puzzle("blocks"), 0, MOST_KEPT)] = ()
    chains: Annotated[tuple[MistakePuzzle, ...], ListOf(_Puzzle("chains"), 0, MOST_KEPT)] = ()

    def of(self, game: str) -> tuple[MistakePuzzle, ...]:
        puzzles: tuple[MistakePuzzle, ...] = getattr(self, game)
        return puzzles

    def with_new(self, game: str, puzzles: Sequence[MistakePuzzle]) -> "Mistakes":
        """A position that is there already stays as it is, so a second review adds nothing."""
        known = {puzzle.start for puzzle in self.of(game)}
        new = {puzzle.start: puzzle for puzzle in puzzles if puzzle.start not in known}
        return self._replace(**{game: (*new.values(), *self.of(game))[:MOST_KEPT]})

    def with_solved(self, solved: MistakePuzzle) -> "Mistakes":
        game = solved.rules.game
        puzzles = [
            puzzle._replace(solved=True) if puzzle.start == solved.start else puzzle
            for puzzle in self.of(game)
        ]
        return self._replace(**{game: tuple(puzzles)})


MISTAKES = ProgressFile("mistakes", Mistakes())


def can_be_puzzles(review: Review) -> bool:
    """The file holds only the usual pieces and groups, as other programs' links do."""
    return not game_of(review.rules).why_no_links(review.rules)


def puzzles_from(review: Review) -> list[MistakePuzzle]:
    """The worst mistakes that a close look has confirmed."""
    puzzles: list[MistakePuzzle] = []
    if not can_be_puzzles(review):
        return puzzles
    for verdict in review.worst_first:
        is_about_keys = verdict.reason and verdict.reason.kind == WASTED_KEYS
        if verdict.closely and not is_about_keys and len(puzzles) < FROM_A_GAME:
            with suppress(Problem):  # it needs a well or a kick that no built-in rules have
                puzzles.append(_puzzle_of(review, verdict))
    return puzzles


def _puzzle_of(review: Review, verdict: Verdict) -> MistakePuzzle:
    """The file names its rules, so a game with edited rules gets those that they came from."""
    game, turn = game_of(review.rules), verdict.turn
    rules = game.rule_sets.get(review.rules.name, game.default_rules)
    if rules.size != review.rules.size:
        raise Problem("its moves cannot be made")
    in_sight = turn.position.queue[: -PIECES_AHEAD * game.letters_a_piece]
    puzzle = MistakePuzzle(
        rules,
        turn.position._replace(queue=in_sight),
        review.game.retry(turn),
        turn.played,
        verdict.line[0],
        verdict.reason.kind if verdict.reason else None,
    )
    kind = _Puzzle(game.name)
    puzzle = kind.read(kind.write(puzzle), "")  # as the file will give it back
    puzzle.task()
    return puzzle
