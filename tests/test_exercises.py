import pytest

from book.exercises import BLANK, EXERCISES, blanked, main, mark

ASSIGN = "return [min(range(len(centers)), key=lambda j: {}) for x in points]"


def filled(name, body):
    return blanked(name).replace(BLANK, body)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_blank_step_is_refused_at_its_line(name, monkeypatch):
    monkeypatch.setattr("pyclust.oracle.runner.SHRINK_SECONDS", -1)
    line = blanked(name).split(BLANK)[0].count("\n") + 1
    is_right, text = mark(name, blanked(name))
    assert not is_right and "write this step" in text and f"at line {line}." in text


def test_another_right_answer_is_accepted():
    body = "return min((d[a][b], a, b) for a in names[::-1] for b in names if a < b)[1:]"
    assert mark("agnes", filled("agnes", body))[0]


def test_a_wrong_answer_gets_a_small_input_and_what_it_printed():
    body = "print('hello')\n    " + ASSIGN.format("sum(abs(a - b) for a, b in zip(x, centers[j]))")
    is_right, text = mark("kmeans", filled("kmeans", body))
    points = eval(text.split("points = ")[1].splitlines()[0])
    assert not is_right and len(points) <= 8 and "printed:\nhello" in text


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr("pyclust.oracle.runner.SHRINK_SECONDS", -1)
    assert "a loop does not end" in mark("kmeans", filled("kmeans", "return [0] * len(points)"))[1]


def test_a_syntax_error_is_named():
    assert "SyntaxError" in mark("kmeans", filled("kmeans", "return ("))[1]


def test_start_does_not_overwrite_an_answer(tmp_path):
    words = ["start", "dbscan", str(path := tmp_path / "mine.py")]
    assert main(words) == 0 and main(["mark", *words[1:]]) == 1
    path.write_text("my work")
    with pytest.raises(SystemExit):
        main(words)
    assert path.read_text() == "my work"
