from datetime import UTC, date, datetime

import pytest

from memclean.language.dates.timestamps import read_timestamp

MOMENT = datetime(2026, 3, 2, 14, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "value",
    [None, True, [], "", "soon", "2026-02-30", "03/04/2026", "0001-01-01", 7, float("inf")],
)
def test_what_is_no_certain_time_is_none(value):
    assert read_timestamp(value) is None


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-02T14:30:00.000Z",
        "2026-03-02t14:30:00z",
        "2026-03-02 14:30",
        "2026-03-02T23:30:00+09:00",
        "20260302T143000Z",
        "2026/03/02 14:30:00 UTC",
        "2026-03-02 09:30:00 -0500",
        "Mon, 02 Mar 2026 14:30:00 GMT",
        "March 2, 2026 at 2:30 PM",
        MOMENT.timestamp(),
        int(MOMENT.timestamp() * 1000),
        str(int(MOMENT.timestamp() * 1_000_000)),
    ],
)
def test_spellings_of_one_moment(value):
    assert read_timestamp(value) == (MOMENT, False)


@pytest.mark.parametrize("value", ["2026-03-02", "2 March 2026", "2026/3/2", "2026-03-02 # first"])
def test_a_day_without_a_time_is_a_whole_day(value):
    stamp = read_timestamp(value)
    assert (stamp.when.date(), stamp.whole_day) == (date(2026, 3, 2), True)


def test_the_writers_own_day_is_kept():
    assert read_timestamp("2026-03-02T01:00:00+09:00").when.date() == date(2026, 3, 2)
