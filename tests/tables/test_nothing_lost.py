"""No guess of the reader drops a row, or turns a cell into something that it is not."""

import csv
import io
import sys
import time
import tracemalloc
from random import Random

import pytest

from pyclust import InputError, read_table


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "t.csv").write_bytes(text.encode())
        return read_table(tmp_path / "t.csv", **options)

    return read


@pytest.fixture
def column(read):
    """The values of these cells, read as the first column of a table."""

    def column(*cells):
        text = "v;n\n" + "".join(f"{cell};{i}\n" for i, cell in enumerate(cells))
        return [row[0] for row in read(text).rows]

    return column


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("ticket,hours\n#7,1\n#8,2\n#9,4\nT10,3\nT11,5\n", ["#7", "#8", "#9", "T10", "T11"]),
        ("#7,1\n#8,2\n9,3\n", ["#7", "#8", "9"]),
        ("#rust,1\n#go,2\nc,3\n", ["#rust", "#go", "c"]),
        ("#topic,posts\n#rust,1\n#open data,2\nc,3\n", ["#rust", "#open data", "c"]),
        ("topic,mood\n#rust,glad\n# of days,sad\nc,glad\n", ["#rust", "# of days", "c"]),
        ("Paints, 2031\nhex,r,g\n#a00,170,0\n#b00,187,0\n", ["#a00", "#b00"]),
    ],
)
def test_a_row_may_start_with_a_hash(read, text, firsts):
    assert [row[0] for row in read(text).rows] == firsts


def test_a_hash_among_numbers_is_named(read):
    with pytest.raises(InputError, match="line 3, column 'a': '#3'"):
        read("a,b\n1,2\n#3,4\n5,6\n")


@pytest.mark.parametrize(
    "text",
    [
        "#Heights, and weights\n#as measured\n\na,b\n1,2\n3,4\n",
        "#Year:,2031\na,b\n1,2\n3,4\n",
        "# made, today\n# a,b\n1,2\n3,4\n",
        "# made by a script\n# a b\n1 2\n# second block\n3 4\n#end\n",
    ],
)
def test_comments_are_not_rows(read, text):
    assert read(text) == (["a", "b"], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n#1,2\n3,4,5\n6,7,8\n", "line 2 has 2 cells"),
        ("1 2\n3 4 5\n6 7 8\n", "line 1 has 2 cells.*--skip-rows 1"),
        ("Lima,NA\nQuito,1\nCusco,3\n", "line 1.*--header"),
        ("firm,a,b,c\nEni,1,5,2\nBP,2,7,2\nTotal,3,6,9\n", "line 4, 'Total'"),
        ("Survey,2031\na,b\n1,2\n3,4\n", "line 2.*--skip-rows 1"),
    ],
)
def test_a_doubtful_line_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_row_may_equal_a_header_of_numbers(read):
    assert read("1,2\n3,4\n1,2\n", header=True).rows == [[3, 4], [1, 2]]


@pytest.mark.parametrize("names", [["100m", "400m"], ["2031-01", "2031-02"]])
def test_headings_may_be_lengths_or_months(read, names):
    assert read(",".join(names) + "\n10.5,48\n11,50\n").columns == names


@pytest.mark.parametrize(
    "cells",
    [
        ["£3", "£4", "$5"],
        ["3 CHF", "4 CHF", "5 SEK"],
        ["US$3", "US$4", "R$5"],
        ["3 km", "4 km", "5 mi"],
        ["3cm", "4cm", "5"],
        ["3 °C", "4 °C", "0 °F"],
        ["3%", "4%", "5"],
        ["1,5k", "2,5k", "3,5M"],
        ["3", "4", "5 e"],
        ["3", "4", "5*"],
        ["3", "4", "5_6"],
    ],
)
def test_a_second_unit_or_a_flag_is_named(column, cells):
    with pytest.raises(InputError, match=r"line 4, column 'v'.*--kind v=nominal"):
        column(*cells)


@pytest.mark.parametrize("form", ["{} km", "{}km", "{} ppb", "{} mg/dL", "EUR {}", "{} zł"])
def test_one_unit_is_dropped(column, form):
    assert column(*map(form.format, [3, 40, 5])) == [3, 40, 5]


def test_a_space_before_a_unit_is_no_separator(read):
    assert read("mass\n3 kg\n4 kg\n") == (["mass"], [[3], [4]])


@pytest.mark.parametrize(
    "cells",
    [
        ["2B", "4B", "6B"],
        ["10E", "11E", "12E"],
        ["7 C", "8 C", "9 C"],
        ["4th", "5th", "6th"],
        ["00501", "501", "10001"],
        ["9007199254740992", "9007199254740993"],
        ["c", "C", "d"],
        ["Sn", "SN"],
        ["3f", "3F"],
        ["RRYY", "RrYy", "rryy"],
        ["Nat", "Nan", "Sue"],
    ],
)
def test_codes_stay_as_written(column, cells):
    assert column(*cells) == cells


@pytest.mark.parametrize(
    "cells", [["no", "no", "No"], ["F", "F", "f"], ["Le Mans", "Le Mans", "LE\u00a0MANS"]]
)
def test_spellings_of_one_word_are_one_category(column, cells):
    assert column(*cells) == [cells[0]] * 3


@pytest.mark.parametrize(
    ("tick", "ticked", "unticked"), [("x", "x", "(blank)"), ("✓", "✓", "(blank)"), ("1", 1, 0)]
)
def test_an_unticked_box_is_an_answer(column, tick, ticked, unticked):
    assert column(tick, "", "", "NA") == [ticked, unticked, unticked, None]


def test_gaps_beside_two_words_stay_gaps(column):
    assert column("yes", "", "", "no") == ["yes", None, None, "no"]


def test_eurostats_flags_are_dropped(read):
    text = "sex,geo\\TIME_PERIOD\t2030 \t2031 \nF,XA\t4.5 ep\t: c\nF,XB\t6 e\t7 \n"
    assert read(text).rows == [["F,XA", 4.5, None], ["F,XB", 6, 7]]


def test_a_first_line_may_name_the_separator(read):
    assert read("sep=|\nlength\n7,25\n8,5\n") == (["length"], [[7.25], [8.5]])


def test_empty_records_are_left_out(read):
    assert read("a,b\n1,2\n,\n3,4\n,\n").rows == [[1, 2], [3, 4]]


def test_skipped_lines_are_not_parsed(read):
    assert read('"Survey;2031\n\n5,6\na,b\n1,2\n', skip_rows=3) == (["a", "b"], [[1, 2]])


def test_skipped_lines_still_count_in_messages(read):
    with pytest.raises(InputError, match="line 5"):
        read("Survey,2031\na,b\n1,2\n3,4\n5,six\n", skip_rows=1)


@pytest.mark.parametrize(
    ("count", "message"), [(-1, "0 or more"), ("1", "whole number"), (10**30, "no rows after line")]
)
def test_a_bad_count_of_lines(read, count, message):
    with pytest.raises(InputError, match=message):
        read("a,b\n1,2\n", skip_rows=count)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a,b\n1,2\n")))
    assert read_table("-").rows == [[1, 2]]


def test_a_cell_may_pass_the_csv_modules_limit(column):
    limit = csv.field_size_limit()
    assert column("z" * (limit + 1), "y") == ["z" * (limit + 1), "y"]
    assert csv.field_size_limit() == limit


@pytest.mark.parametrize("run", [" ", "\u00a0", "1", ",11", "'", "$ ", "*", "a/"])
def test_a_long_run_in_a_cell_takes_little_time(column, run):
    start = time.process_time()
    assert len(column("p", "q", f"1{run * 20_000}!")) == 3
    assert time.process_time() - start < 2


def test_memory_is_within_fifteen_times_the_file(read):
    draw = Random(0)
    text = "\n".join(",".join(f"{draw.random():.8f}" for _ in range(8)) for _ in range(5_000))
    tracemalloc.start()
    read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * len(text)
