"""The choice among the starts, on made-up runs whose log-likelihoods are given in advance."""

from pyclust.model import loop


def best_of(histories, monkeypatch):
    """The start that is kept, and the number of rounds that each start was given."""
    counts = dict.fromkeys(histories, 0)

    def em_rounds(steps, shape, start, tol, max_iter):
        for log_likelihood in histories[start]:
            if log_likelihood is None:
                raise ZeroDivisionError("a component has collapsed")
            counts[start] += 1
            yield loop.Round([], log_likelihood)

    monkeypatch.setattr(loop, "em_rounds", em_rounds)
    return loop.best_run(None, None, histories, 0, 100).start, counts


def test_a_start_that_is_behind_but_gains_quickly_wins(monkeypatch):
    histories = {"level": [10] * 20, "rising": range(20)}
    best, counts = best_of(histories, monkeypatch)
    assert (best, counts["rising"]) == ("rising", 20)


def test_a_start_that_cannot_catch_up_gets_no_more_rounds(monkeypatch):
    histories = {"rising": range(20), "high": [100] * 20}
    best, counts = best_of(histories, monkeypatch)
    assert (best, counts["rising"]) == ("high", loop.FIRST_ROUNDS)


def test_a_start_that_only_promises_much_loses(monkeypatch):
    histories = {"slowing": [0, 1, 2, 3] + [4] * 16, "finished": [5]}
    assert best_of(histories, monkeypatch)[0] == "finished"


def test_the_next_best_start_is_kept_if_the_best_collapses_after_its_trial(monkeypatch):
    histories = {"collapsing": [9] * 18 + [None], "low": [1] * 20}
    assert best_of(histories, monkeypatch)[0] == "low"
