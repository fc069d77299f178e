import pytest

from memclean.text.secrets import find_secrets

SEED = "".join(reversed("QK7MZRW4TBXN2HVC"))
WORDS = "otter lamp quartz fig river stone maple cloud ember tiger violin harbor"


def values(text):
    return [text[secret.start : secret.end] for secret in find_secrets(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Pin 4821 to the top, and pin it to 2026 too. The mapping: 4821",
        "version pin: 20260301; commit pin = 4821937; pin: 2026-03-01; pin: 3.12.1; LED pin: 13",
        "exit code: 4821, status code 5003, zip code: 90210, seed: 482913, random_seed=482913",
        "max_token: 200000, token: 4096, key: 482913, pass: 1204, cache key: 482913",
        "secret: 2048 bits; password: 1000 rounds; password is 1,000 times; secret 4821 is closed",
        "PIN: <pin>, PIN: $CARD_PIN, PIN: ••••, PIN: ****, the PIN is 6 digits, OTP 2026-03-01",
        "2FA is required for all of the team when they push to main from any new host",
        "mnemonic: the words are kept with the rest inside the vault for the whole team",
        "| Signal | Pin |\n|---|---|\n| clock | 18 |",
    ],
)
def test_other_numbers_and_words_are_left_alone(text):
    assert values(text) == []


@pytest.mark.parametrize(
    "form",
    [
        "{}: @",
        "- **{}:** `@` (staging)",
        '"{}": "@",',
        "The {} for the front desk is @.",
        "{} was changed to @, so use that",
        "| {} | @ |",
        "## {}\n\n@\n",
    ],
)
@pytest.mark.parametrize("value", ["4821", "482913", "482 913"])
@pytest.mark.parametrize(
    "label",
    [
        "PIN",
        "pin",
        "SIM_PIN",
        "passcode",
        "password",
        "client secret",
        "API key",
        "door code",
        "OTP",
    ],
)
def test_a_number_under_a_secrets_label_is_masked(label, value, form):
    assert values(form.format(label).replace("@", value)) == [value]


@pytest.mark.parametrize(
    ("form", "value"),
    [
        ("Unlock it with PIN @ first", "4821"),
        ("CVV: @", "482"),
        ("| Card | PIN |\n|---|---|\n| 7001 | @ |", "4821"),
        ("OTP seed: @", SEED),
        ("TOTP_SECRET=@", "QKMZRWTBXNHVCDFG"),
        ("2FA setup key: @", "qk7m zrw4 tbxn 2hvc"),
        ("seed phrase: @", WORDS),
        ("MNEMONIC='@'", WORDS),
    ],
)
def test_other_codes_and_seeds_are_masked(form, value):
    assert values(form.replace("@", value)) == [value]


@pytest.mark.parametrize("form", ["Backup codes: {}, {}", "## Recovery codes\n\n- {}\n- `{}`\n"])
def test_each_code_of_a_list_is_masked(form):
    assert values(form.format("4821-9137", "k7m2q-9xw4r")) == ["4821-9137", "k7m2q-9xw4r"]


def test_a_code_is_never_proved():
    assert [secret.is_proved for secret in find_secrets("PIN: 482913")] == [False]
