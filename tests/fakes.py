"""Fake credentials, built at run time so that none stands in the repository."""

import random
import string

ALNUM = string.ascii_letters + string.digits
HEX = "0123456789abcdef"
UPPER = string.ascii_uppercase + string.digits


def jumble(length, alphabet=ALNUM, seed=0):
    return "".join(random.Random(f"{length} {seed}").choices(alphabet, k=length))


def fake_password():
    return "Tr" + jumble(6) + "7!q"


def fake_token():
    return "ghp" + "_" + jumble(36)
