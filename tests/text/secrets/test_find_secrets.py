import base64
import random
import string

import pytest

from memclean.text.secrets import MASK, find_secrets, masked
from tests.fakes import ALNUM, HEX, UPPER, fake_password, fake_token, jumble

URL_SAFE = ALNUM + "-_"
BEGIN, END = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))

HARMLESS = f"""\
Never store the password, the secret, a token or an API key here.
risk-tracks-write-boundary-and-more, sk-learn-pipeline-conventions-2, sk-ant-keys-start-like-this
Keys look like sk-ant-api03-... or ghp_{"x" * 36} or sk-your-key-goes-right-here1
{"AKIA" + "IOSFODNN7" + "EXAMPLE"} and xoxb-your-bot-token-value-1
Server=db;User Id=sqladmin;Password=<YourPassword>;Encrypt=True;
Host=localhost;Username=postgres;Password=yourpassword
POSTGRES_PASSWORD=postgres
POSTGRES_PASSWORD=mysecretpassword
DB_PASSWORD=$DB_PASS1 and password: ${{{{ secrets.DB2 }}}} and PASSWORD=$(pass show db1)
password: "{{{{ vault_pw1 }}}}" or password=%DB_PW1% or password: ******** or password: [REDACTED]
PASSWORD_FILE=/run/secrets/db1 and password: /run/secrets/db1 and password: op://dev/db1/pw
password = os.environ["DB_PASSWORD1"]; password = getpass2(); password: process.env.PW1
connect(user=name, password=plaintext1_arg.value) or login(password=candidate)
password: required
password: db-password
password: string
Password: Bitwarden
**Password:** see 1Password
The password is 1Password-managed; the password is argon2id; the password is base64-encoded.
The password is 12-character minimum. The password is wrong! The password is `optional`.
The password was changed to 2026-01-02 rules; password: AUTH-123; password PBKDF2 rounds
The password is in `DB_PASSWORD`. The password for staging is `STAGING_PW_2`.
"password": "Enter your password"
password: $2b$12${jumble(53)}
password_hash: {jumble(64, HEX)}
sha256: {jumble(64, HEX)} in commit {jumble(40, HEX)}
originSessionId: 0b1c2d3e-1111-4222-8333-a4b5c6d7e8f9
cache key: {jumble(32, HEX)}, public_key: {jumble(44)}, key: {jumble(32, HEX)}
next_page_token: {jumble(32)}; token: 0x{jumble(40, HEX)}
secretary: Jones1234; tokenizer = bert2base9x; max_tokens: 200000; bypass: rule1234
secret: tls-cert-2; api_key: OPENAI_API_KEY; token: getOAuth2AccessToken; pwd: /home/me/src1
First pass: 120ms. Tests pass: 412/412. Second pass: cleanup
Authorization: Bearer <token>, Bearer $ACCESS_TOKEN, Bearer YOUR_ACCESS_TOKEN_VALUE
Bearer authentication-is-required-here
postgres://user:password@host/db redis://:${{PW}}@cache postgres://app1db:app1db@localhost
https://example.org:8080/a@b1234567 and ssh://git@host:22/x and http://localhost:3000/@vite/client1
A key starts with {BEGIN} and ends with {END}.
mysql -u root -p mydb1234 --port 3306; curl -u "$USER:$TOKEN" host
pw = pw[:-1]; the secret for RSA [#2689](https://host.org/pull/2689)
password: `z.string().min(8)`, Password — 2FA-protected, secret: AuthClientSecret2
Fix password 9fceb02. Rotated the secret — {jumble(40, HEX)}
PASSWORD_HASH=abc123def; signing key: {jumble(16, HEX).upper()}; login: OAuth2/OIDC+PKCE
Screen2B is the new password page; echo "PASSWORD" | sudo -S true
login: src/Login2.tsx, credentials: config/Secrets2.json
password: [see vault](https://host.org/A1b2C3d4e5) or password: [[Db-creds#2024]]
password: <Str0ng@Passw0rd>, password: {{password1}}, password: (1Password+MFA), password: (v2)
password: ^(?=.*[A-Z]).{{8,}}$ or password: [A-Za-z0-9!@#]+; pwd: /Users/me1/src
The password's SHA256 hash, the password's `algorithm`, and the password - 12-character minimum
"password": "At least 8 characters"; xoxb-test-token-1; docker login -u me -p $TOKEN1
If the user is logged in, pass userId to it; https://{jumble(32, HEX)}@o1.ingest.sentry.io/2
run --key "$SERVICE_API_KEY" --model=x4b7q2z9k1m3p8w5; tool $DB_PASSWORD -Dretry2.max=3x9
curl -H $SERVICE_API_KEY --output-{jumble(20, HEX)} and ${{BOT_TOKEN}} {jumble(24)}
`SMTP_PASSWORD` — `app/mail/send2.py:17`; DB_PASSWORD: Settings2.cs:10-14; password: lib/v2/Auth.ts
pwd = Hasher2(schemes=["x"]); api_key: process.env.MAPS_2_API_KEY!; {{"n_pass":12,"total":14}}
passphrase: stored in the vault; the passphrase is never logged; Passphrase: ask the owner
Cookie: session=<id>; theme=light; sid=$SESSION_1 and the cookie needs SameSite=Strict
| Password | Required | Notes |"""

VENDORS = [
    ("Anthropic key", "sk-" + "ant-api03-" + jumble(95, URL_SAFE)),
    ("OpenAI key", "sk-" + "proj-" + jumble(120, URL_SAFE)),
    ("API key", "sk-" + jumble(48)),
    ("GitHub token", fake_token()),
    ("GitHub token", "gho" + "_" + "a" * 36),
    ("GitHub token", "github" + "_pat_" + jumble(22) + "_" + jumble(59)),
    ("GitLab token", "glpat" + "-" + jumble(20, URL_SAFE)),
    ("AWS access key", "AKIA" + jumble(16, UPPER)),
    ("AWS access key", "ASIA" + jumble(16, UPPER[:26])),
    ("Google key", "AIza" + jumble(35, URL_SAFE)),
    ("Slack token", "xoxb" + f"-{jumble(12, HEX[:10])}-{jumble(24)}"),
    ("Stripe key", "sk" + "_live_" + jumble(24)),
    ("Hugging Face token", "hf" + "_" + jumble(34, ALNUM[:52])),
    ("npm token", "npm" + "_" + jumble(36)),
    ("JSON Web Token", f"eyJ{jumble(30)}.eyJ{jumble(60)}.{jumble(43, URL_SAFE)}"),
    ("SendGrid key", f"SG.{jumble(22)}.{jumble(43)}"),
    ("Telegram bot token", f"{jumble(10, HEX[:10])}:AA{jumble(33)}"),
]
PASSWORD_FORMS = """\
password: @
  db_password: "@"  # staging
export PGPASSWORD='@'
DB_PASS=@
{"user": "a", "password": "@"}
'password' => '@',
config["password"] = "@"
Server=db;Pwd=@;Encrypt=True
<password>@</password>
**Password:** @
- **Admin password**: `@`
`password`: `@`
Password (staging): **@**
Password — @
| Password | `@` |
The password is @.
the staging password for the admin account is "@", so use that
The root password was changed to @ in May
Log in as admin with password @
run it with --password @ first
user: admin, pass: @
Login: admin / @
creds are `admin:@`
mysql -u root -p@ shop
sshpass -p '@' ssh host
curl -s -u admin:@ https://host
redis-cli -h cache -a @ ping
CREATE USER app IDENTIFIED BY '@';
echo "@" | sudo -S reboot
DB_PASSWORD_READONLY=@
Use `@` as the admin password.
the password's @
Password - @
Password:\xa0@
user admin, pass @
docker login -u me -p @ host
requirepass @
get(url, auth=("admin", "@"))
mot de passe : @
数据库密码是@，不要外传
비밀번호: @
Senha: @
Hasło: @"""
KEY_FORMS = """\
api_key: @
OPENWEATHER_API_KEY=@
"apiKey": "@",
X-Api-Key: @
aws_secret_access_key = @
SECRET_KEY_BASE=@
DATADOG_KEY=@
client secret is `@`
The API key for staging is @.
https://host/hook?token=@&page=2
Authorization: Bearer @
AccountKey=@;Suffix=core
_auth=@
ghp\\_@
Cookie: theme=dark; session=@; lang=en
Set-Cookie: sid=@; HttpOnly
curl --cookie "JSESSIONID=@" host"""


def values(text):
    return [text[secret.start : secret.end] for secret in find_secrets(text)]


def proved(text):
    return [text[s.start : s.end] for s in find_secrets(text) if s.is_proved]


@pytest.mark.parametrize("line", HARMLESS.split("\n"), ids=lambda line: line[:12])
def test_placeholders_references_hashes_and_prose_are_left_alone(line):
    assert values(line + "\n") == []


@pytest.mark.parametrize(("kind", "token"), VENDORS, ids=[kind for kind, _ in VENDORS])
@pytest.mark.parametrize("form", ["@", "Use `@`.", "é KEY=@ and", "https://@#git.host/"])
def test_a_vendors_token_is_found_whole(kind, token, form):
    text = form.replace("@", token).replace("#", "@")
    assert values(text) == [token]
    assert find_secrets(text)[0].kind == kind


@pytest.mark.parametrize("form", PASSWORD_FORMS.split("\n"))
def test_a_password_is_found_however_it_is_stated(form):
    text = form.replace("@", fake_password())
    assert values(text) == proved(text) == [fake_password()]


@pytest.mark.parametrize("form", KEY_FORMS.split("\n"))
@pytest.mark.parametrize("key", [jumble(32, HEX), jumble(40)], ids=["hex", "mixed"])
def test_a_key_without_a_prefix_is_found_by_its_label(form, key):
    assert values(form.replace("@", key)) == [key]


@pytest.mark.parametrize(
    ("form", "password"),
    [
        ("DB_PASSWORD=@\n", "swordfish"),
        ("password: @\n", "otter-lamp-quartz"),
        ('passphrase: "@"', "otter lamp quartz fig"),
        ("The password is `@`", "swordfish"),
        ("the password is @", "otter22"),
        ("password=@", "86753090"),
        ("password: @", "$ecr3t&more"),
        ("DB_PASSWORD=@", "super_secret_123"),
        ("Password:\n```\n@\n```", "otter22"),
        ("The password for the staging\ndatabase is\n@ for now.", "otter22"),
        ("password: @", "otter's4lamp"),
        ("passphrase: @\n", "the otter ate a lamp"),
        ("- **SSH passphrase:** @ (since May)", "Otter Lamp Quartz Fig"),
        ("The passphrase is @.", "otter lamp quartz fig"),
        ("passphrase = '@'", "my otter is on the lamp"),
        ("password: @\n", "otter lamp quartz fig"),
        ("## Passphrase\n\n@\n", "otter lamp quartz fig"),
        ("## Password\n\n@\n", "swordfish"),
        ("password: @", "ot#er"),
        ("password: @\n", "$k#Q7`)z'[R2"),
        ("DB_PASSWORD=@\n", '{x.~|Qg]"K6h>'),
        ("password: `@`\n", "kQzRwVnTxb"),
        ("password: @ # staging", "ot#terLamp7"),
        ("Cookie: session=@", "otter22lamp"),
        ("JWT_SECRET=@", "otterlamp99"),
        *(("password: @", bracket + fake_password()) for bracket in "[({<"),
        ("password: '@'", 'ab"' + fake_password()),
        ('password: "@"', "otter lamp " + fake_password()),
        ("password: >-\n  @\n", "otter22"),
        ("- name: DB_PASSWORD\n  value: @\n", "otter22"),
    ],
)
def test_a_password_that_a_person_chose_is_found(form, password):
    assert values(form.replace("@", password)) == [password]


@pytest.mark.parametrize("password", [fake_password(), "swordfish", "p@ss/w0rd#1"])
def test_only_the_password_of_a_url_is_masked(password):
    url = f"postgres://app:{password}@db.internal:5432/shop"
    assert masked(url) == url.replace(password, MASK * len(password))


def test_headers_and_webhooks():
    basic = base64.b64encode(f"admin:{fake_password()}".encode()).decode()
    hook = f"T{jumble(8, UPPER)}/B{jumble(9, UPPER)}/{jumble(24)}"
    text = f"Authorization: Basic {basic}\nhttps://hooks.slack.com/services/{hook}"
    assert values(text) == [basic, hook]


def test_tokens_in_urls_and_short_slack_tokens():
    user, signature, slack = jumble(40, HEX), jumble(43), "xoxb" + "-4821-" + jumble(6)
    text = f"https://{user}@host.org/a?sig={signature}&next=t%3D{fake_token()} {slack}"
    assert values(text) == [user, signature, fake_token(), slack]


def test_a_tables_password_column_is_found():
    first, second = fake_password(), "otter22"
    table = (
        f"| Host | Password |\n|---|---|\n| db01-eu | `{first}` |\n| db2 | {second} |\n| a | none |"
    )
    assert values(table) == [first, second]


@pytest.mark.parametrize("joint", ["\n", "\n    ", "\n> ", "\\n", " "])
@pytest.mark.parametrize("ending", [[jumble(6) + "==", END], []], ids=["closed", "cut"])
def test_every_line_of_a_private_key_is_masked(joint, ending):
    lines = [jumble(64, ALNUM + "+/", seed) for seed in range(4)]
    text = joint.join([BEGIN, "Proc-Type: 4,ENCRYPTED\n", *lines, *ending]) + "\n\nAfter"
    shown = masked(text)
    assert not any(line[:6] in shown or line[-6:] in shown for line in [*lines, *ending[:1]])
    assert shown.startswith(BEGIN)
    assert shown.endswith("\n\nAfter")
    assert (len(shown), shown.count("\n")) == (len(text), text.count("\n"))


def test_a_value_is_masked_wherever_else_it_stands():
    text = f"Tried {fake_password()} first.\npassword: {fake_password()}\nx{fake_password()}y"
    assert fake_password() not in masked(text)
    assert find_secrets(masked(text)) == []


@pytest.mark.parametrize(
    "form",
    [
        "## {}\n@\n",
        "### Staging {}\n\n`@`\n\nMore text.",
        "## {} (staging)\n\n```\n@\n```\n",
        "{}\n--------\n\n    @\n",
        "**{}**\n- @\n",
        "The {}:\n\n> @",
    ],
)
@pytest.mark.parametrize(
    ("label", "value"), [("Password", fake_password()), ("API key", jumble(32))], ids=["pw", "key"]
)
def test_a_value_under_its_label_is_found(form, label, value):
    text = form.format(label).replace("@", value)
    assert values(text) == proved(text) == [value]


def test_each_value_of_a_list_under_its_label_is_masked():
    text = f"## Passwords\n\n- mail: {fake_password()}\n- shop: Otter22\n\nBuild2 failed."
    assert values(text) == [fake_password(), "Otter22"]


@pytest.mark.parametrize(
    "below",
    [
        "It is kept in the vault.",
        "- [Reset](reset_v2.md)",
        "- [[login2]]",
        "`$DB_PW_1`",
        "## Next1",
    ],
)
def test_prose_and_links_under_a_label_are_left_alone(below):
    assert values(f"## Password\n\n{below}\n") == []


@pytest.mark.parametrize("symbol", "#!$%&*+?@^~;")
@pytest.mark.parametrize("at", range(9))
def test_a_symbol_anywhere_in_a_password_is_masked_with_it(symbol, at):
    password = "kq7Zr2wVn"[:at] + symbol + "kq7Zr2wVn"[at:]
    assert values(f"password: {password}\n") == [password]


def web_token(claims):
    payload = base64.urlsafe_b64encode(claims.encode()).decode().rstrip("=")
    return f"eyJ{jumble(30)}.{payload}.{jumble(43)}"


@pytest.mark.parametrize(
    "text",
    [
        "POSTGRES_PASSWORD=postgres123",
        "SA_PASSWORD=Str0ng!Passw0rd",
        "password: P@ssw0rd2024",
        "Seeded for local work, password: Otterlamp77",
        "postgres://app:otterlamp77@localhost/shop",
        "DB_PASSWORD=${DB_PASSWORD:-Otterlamp77}",
        "Password: Keyvault2",
        "password = newSaltedValue2",
        "passphrase: otter lamp quartz fig",
        f"For example, api_key: {jumble(32)}",
        f"api_key: {jumble(48)}...",
        "api_key: a1b2c3d4e5f6a7b8c9d0",
        f"token: {jumble(44)}",
        f"BUILD_KEY={jumble(64, HEX)}",
        f"The signing key — {jumble(64, HEX)}",
        "secret: 0b1c2d3e-1f11-4c22-8a33-a4b5c6d7e8f9",
        "Authorization: Basic " + base64.b64encode(b"admin:password").decode(),
        "AccountKey=Eby8vdM02xNO" + jumble(74),
        "ghp" + "_" + "abcdefghijklmnopqrstuvwxyz0123456789",
        "Firebase, in the browser:\napiKey: AIza" + jumble(35),
        "SUPABASE_API_KEY=" + web_token('{"iss":"supabase","role":"anon"}'),
    ],
    ids=lambda text: text[:16],
)
def test_a_doubtful_value_is_masked_but_not_proved(text):
    assert values(text)
    assert proved(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *(token for _, token in VENDORS if "aaaa" not in token),
        "DB_PASSWORD=Otterlamp77",
        f"postgres://app:{fake_password()}@db.example.com/shop",
        f"The dev server's password: {jumble(20)}",
        f"WEATHER_API_KEY={jumble(32, HEX)}",
        f"DEPLOY_TOKEN={jumble(40)}",
        f"Authorization: Bearer {jumble(40)}",
        f"Cookie: session={jumble(32)}",
        "Authorization: Basic " + base64.b64encode(f"me:{fake_password()}".encode()).decode(),
        f"{BEGIN}\n{jumble(64)}\n{END}",
        web_token('{"iss":"supabase","role":"service_role"}'),
    ],
    ids=lambda text: text[:3],
)
def test_a_value_that_can_be_nothing_else_is_proved(text):
    assert len(proved(text)) == 1


def test_a_password_that_is_a_word_breaks_no_link():
    assert masked("password: backend\n[API](backend.md)").endswith("(backend.md)")


@pytest.mark.parametrize(
    "form",
    [
        "password: @ (staging)",
        "DB_PASSWORD=@",
        '"password": "@",',
        "The password is `@`.",
        "| Password | @ |",
        "## Password\n\n@",
    ],
)
def test_a_generated_password_is_masked_whole_whatever_its_punctuation(form):
    chance = random.Random(1)
    characters = string.ascii_letters + string.digits + string.punctuation
    at = form.index("@")
    passwords = ("".join(chance.choices(characters, k=16)) for _ in range(300))
    shown = [masked(form.replace("@", password))[at : at + 16] for password in passwords]
    assert [text for text in shown if any(map(str.isalnum, text))] == []


@pytest.mark.parametrize(
    "value", ["p@ss w0rd!x", '"my dog 8 rex"', "<3you4ever", "пароль2026Ы", "%x9Kq2mm7%"]
)
def test_a_chosen_password_is_masked_whatever_its_spaces_marks_or_script(value):
    assert not any(map(str.isalnum, masked(f"password: {value}\n").removeprefix("password")))
