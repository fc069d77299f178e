from memclean.text.shown import concealed
from tests.transcripts import AGAINST, said


def test_a_password_that_only_a_message_labels_is_masked_where_it_stands_bare(work):
    password = "Qv7" + "mRx41Lp9z"
    assert password in concealed(f"Log in with {password}.")
    work.write(said(f"{AGAINST}\nThe password is {password}"))
    assert work.texts()
    assert password not in concealed(f"Log in with {password}.")
