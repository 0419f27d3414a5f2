import pytest

import freecell

LOSING_GAME = "1a 1b 1c 1d"


def test_a_hint_is_that_of_the_program(program):
    hint = freecell.hint(1, moves="1a 1b")
    assert hint.to_dict() == program.json("hint", 1, "--moves", "1a 1b")
    assert str(hint) == program.text("hint", 1, "--moves", "1a 1b")
    assert (hint.verdict, hint.lost_at, hint.all_moves, hint.try_outcome) == ("solved", None, None, None)
    assert hint.plan in str(hint)
    assert freecell.solve(hint.board, moves=hint.move, aim="quick").verdict == "solved"


def test_a_hint_tells_which_move_lost():
    hint = freecell.hint(1, moves=LOSING_GAME)
    assert (hint.verdict, hint.move, hint.plan, hint.lost_at, hint.take_back) == ("unsolvable", None, None, 4, 1)


def test_a_won_game_has_no_next_move(endgame):
    hint = freecell.hint(endgame, moves="1h 1h ah", all_moves=True)
    assert (hint.verdict, hint.move, hint.all_moves) == ("solved", None, {})


def test_the_judgement_of_every_move_is_right():
    hint = freecell.hint(1, moves="1a 1b 1c", all_moves=True)
    assert set(hint.all_moves.values()) == {"winning", "losing"}
    for move, outcome in hint.all_moves.items():
        verdict = freecell.solve(hint.board, moves=move, aim="quick").verdict
        assert verdict == {"winning": "solved", "losing": "unsolvable"}[outcome]


def test_one_move_can_be_tried():
    assert freecell.hint(1, moves="1a 1b 1c", try_move="1d").try_outcome == "losing"
    with pytest.raises(ValueError, match="exactly one move"):
        freecell.hint(1, try_move="1a 1b")
    with pytest.raises(ValueError, match="illegal"):
        freecell.hint(1, try_move="1h")


def test_an_explanation_is_that_of_the_program(program):
    explanation = freecell.explain(617)
    assert explanation.to_dict() == program.json("explain", 617)
    assert str(explanation) == program.text("explain", 617)
    assert explanation.text("es") != str(explanation)
    assert tuple(move for phase in explanation.phases for move in phase.moves) == explanation.moves
    assert freecell.check(617, explanation.moves)


def test_given_moves_are_explained_and_judged():
    explanation = freecell.explain(1, moves=LOSING_GAME)
    assert (explanation.verdict, len(explanation.moves), explanation.lost_at) == (None, 4, 4)


def test_an_unsolvable_position_has_no_phases():
    explanation = freecell.explain(1, cells=1)
    assert (explanation.verdict, explanation.moves, explanation.phases) == ("unsolvable", (), ())


@pytest.mark.parametrize("ask", [freecell.hint, freecell.explain])
def test_a_limit_gives_an_unknown_verdict(ask):
    answer = ask(11982, memory_limit=1)
    assert (answer.verdict, answer.reason) == ("unknown", "memory-limit")


def test_rate_review_and_pick_agree_with_the_program(program):
    rating, review = freecell.rate(617), freecell.review(1, "1a 1b 1c 1d")
    assert (rating.to_dict(), str(rating)) == (program.json("rate", 617), program.text("rate", 617))
    assert review.to_dict() == program.json("review", 1, "--moves", "1a 1b 1c 1d")
    assert (review.outcome, review.losing_move.notation()) == ("lost", "1d")
    assert freecell.solve(1, moves=["1a", "1b", "1c", review.better]).verdict == "solved"
    picks = freecell.pick(3, level="hard", seed=7)
    assert [pick.to_dict() for pick in picks] == program.lines("pick", 3, "--level", "hard", "--seed", 7)
    assert picks[0].board == freecell.deal(picks[0].deal)
    (batched,) = freecell.batch(617, rate=True)
    assert (batched.percentile, batched.level) == (rating.percentile, rating.level)


def test_a_short_list_of_picks_comes_with_a_warning():
    with pytest.warns(RuntimeWarning, match="of 1000"):
        assert len(freecell.pick(1000, position_limit=10_000)) < 1000
