"""What all results share."""

import pickle

import pytest

import freecell

#: A way to make each kind of result, under its repr.
RESULTS = {
    "<Result deal=617 verdict='solved' length={0.length}>": lambda: freecell.solve(617, aim="quick"),
    "<Result deal=1 verdict='unsolvable'>": lambda: freecell.solve(1, cells=1, certificate=True),
    "<Result deal=11982 verdict='unknown' reason='memory-limit'>": lambda: freecell.solve(11982, memory_limit=1),
    "<BatchResult deal='kpat:5' verdict='solved'>": lambda: next(freecell.batch("kpat:5")),
    "<BatchResult verdict='solved' min_cells=1>": lambda: next(freecell.batch(freecell.deal(2), min_cells=True)),
    "<Check deal=1 won=False valid=True played=1>": lambda: freecell.check(1, "1a"),
    "<CertificateCheck deal=1 valid=True>": lambda: freecell.solve(1, cells=1, certificate=True).certificate.check(
        1, cells=1
    ),
    "<Hint deal=1 verdict='solved' move={0.move!r}>": lambda: freecell.hint(1, all_moves=True),
    "<Review deal=1 outcome='lost' lost_at=4>": lambda: freecell.review(1, "1a 1b 1c 1d"),
    "<Rating deal=1 verdict='solved' percentile={0.percentile} level='medium' min_cells=3>": lambda: freecell.rate(1),
    "<Explanation deal=1 verdict='solved'>": lambda: freecell.explain(1),
}


def attributes(result):
    names = [name for name in dir(result) if not name.startswith("_")]
    return {name: value for name in names if not callable(value := getattr(result, name))}


@pytest.mark.parametrize(("shown", "make"), RESULTS.items(), ids=range(len(RESULTS)))
def test_a_result_shows_its_gist_and_survives_a_pickle(shown, make):
    result = make()
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result) == shown.format(result)
    assert attributes(copy) == attributes(result)
    assert (copy.text("es"), copy.to_dict("es")) == (result.text("es"), result.to_dict("es"))
    assert {copy, pickle.loads(pickle.dumps(copy))} == {result}


def test_results_about_different_positions_differ():
    assert freecell.check(1, "1a") != freecell.check(1, "1b")


def test_an_unknown_language_is_refused_before_and_after_a_pickle():
    result = freecell.check(1, "1a")
    for either in (result, pickle.loads(pickle.dumps(result))):
        with pytest.raises(ValueError, match="language must be one of 'en', 'es', not 'fr'"):
            either.text("fr")


def test_changing_a_dict_leaves_the_result_alone():
    result = freecell.check(1, "1a")
    result.to_dict()["won"] = True
    assert not result.won
