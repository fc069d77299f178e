from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.language.dates.written import find_dates, parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-30",
        "2026-13-01",
        "port 12026-03-14",
        "2026-03-145",
        "version 2026.3.14.1",
        "10.1.2.2026",
        "2026-03/14",
        "March 2026",
        "the summary 3, 2026",
        "31/31/2026",
    ],
)
def test_what_is_no_day(text):
    assert find_dates(text) == []


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-14",
        "2026/3/14",
        "2026.03.14",
        "2026-Mar-14",
        "14/03/2026",
        "3/14/2026",
        "14.03.2026",
        "14-Mar-2026",
        "March 14, 2026",
        "MARCH 14TH 2026",
        "Mar. 14, 2026",
        "March\n14, 2026",
        "14 March 2026",
        "14th of March, 2026",
        "2026年3月14日",
        "２０２６年３月１４日",
        "2026 年 3 月 14 号",
        "2026년 3월 14일",
        "2026. 3. 14",
    ],
)
def test_usual_spellings(written):
    text = f"Shipped on {written}. Done."
    [found] = find_dates(text)
    assert (text[found.start : found.end], found.day) == (written, date(2026, 3, 14))


def test_day_and_month_are_never_guessed():
    [found] = find_dates("03/04/2026")
    assert found.day is None
    assert found.readings == (date(2026, 3, 4), date(2026, 4, 3))


def test_a_range_and_a_timestamp():
    days = [found.day for found in find_dates("2026-03-01/2026-03-05T09:00Z")]
    assert days == [date(2026, 3, 1), date(2026, 3, 5)]


def test_a_value_must_start_with_its_day():
    assert parse_date(" 2026-03-01T09:00:00Z") == date(2026, 3, 1)
    assert parse_date("after 2026-03-01") is None
    assert parse_date("03/04/2026") is None


@given(st.lists(st.sampled_from(["2026", "3", "14", "-", "/", ". ", " ", "May", "ſep", "年", "²"])))
def test_spans_are_in_order_and_apart(parts):
    edges = [edge for found in find_dates("".join(parts)) for edge in found[:2]]
    assert edges == sorted(edges)
