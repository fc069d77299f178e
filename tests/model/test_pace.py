import threading

import pytest

from memclean.model import pace


@pytest.fixture(autouse=True)
def asked():
    pace.ask_for_way(600)
    yield
    pace.ask_for_way(0)


def work(*steps):
    thread = threading.Thread(target=lambda: [step() for step in steps], daemon=True)
    thread.start()
    return thread


def test_a_patient_thread_waits_until_the_request_is_withdrawn():
    thread = work(pace.make_patient, pace.give_way)
    thread.join(0.05)
    assert thread.is_alive()
    pace.ask_for_way(0)
    thread.join(60)
    assert not thread.is_alive()


def test_no_other_thread_waits():
    thread = work(pace.give_way)
    thread.join(60)
    assert not thread.is_alive()
