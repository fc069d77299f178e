"""Things of which only one can hold for one subject."""

from memclean.text.lazy_regex import lazy_regex

# A row is a family. Spaces part its rivals, and slashes the names of one rival.
_TOOLS = """
    npm pnpm yarn bun
    pip poetry uv pipenv conda pdm
    jest vitest mocha jasmine
    pytest unittest
    rspec minitest
    cypress playwright selenium puppeteer
    webpack vite rollup esbuild parcel turbopack
    prettier biome
    black ruff yapf flake8 pylint
    mypy pyright
    maven gradle bazel
    postgres/postgresql mysql/mariadb sqlite mongodb/mongo dynamodb
    redis memcached
    kafka rabbitmq sqs
    react vue angular svelte
    redux zustand mobx
    django flask fastapi
    prisma drizzle typeorm sequelize
    graphql grpc
    httpx aiohttp urllib3
    sentry rollbar bugsnag
    aws gcp azure heroku vercel netlify cloudflare
    github gitlab bitbucket jenkins circleci
    jira linear trello asana
    terraform pulumi cloudformation
    docker podman
    nginx apache caddy traefik
    bash zsh fish powershell
    vim/neovim emacs vscode
"""
_CONVENTIONS = """
    tabs/tab spaces
    snake_case camelcase kebab-case pascalcase
    lowercase uppercase
    squash rebase
    main master develop trunk
    english/英文/英语/英語/영어 chinese/中文 japanese/日本語 korean/한국어 german french spanish
    british american
    single-quotes double-quotes
    monday tuesday wednesday thursday friday saturday sunday
    hourly daily/nightly weekly monthly quarterly
    short/brief/concise/terse detailed/verbose/lengthy
    enabled/enable/启用/开启/有効/활성화 disabled/disable/禁用/关闭/無効/비활성화
    true false
    required/mandatory optional
    synchronous/sync asynchronous/async
    absolute relative
    manually/manual automatically/automatic
"""
# Two sentences that name different ones of these are about different things.
_SETTINGS = """
    production/prod/生产/本番/운영 staging development/dev/local/locally/开发/開発/개발 ci
    unit/单元/単体/단위 integration/集成/結合/통합 e2e/end-to-end smoke
    frontend/前端 backend/后端
    ios android web desktop
    windows macos/mac linux
    python go/golang rust java typescript javascript ruby yaml json markdown makefile
    public private internal
    minimum/min maximum/max
"""

_WORD = lazy_regex(r"[a-z0-9_]+")


class Families:
    """Sets of names that exclude each other, such as npm, pnpm and yarn."""

    def __init__(self, rows: str) -> None:
        places = [
            (name, (family, rival))
            for family, row in enumerate(rows.strip().split("\n"))
            for rival, names in enumerate(row.split())
            for name in names.split("/")
        ]
        self._words = {name: place for name, place in places if name.isascii()}
        self._first_words = {name.partition("-")[0] for name in self._words if "-" in name}
        self._unspaced = {name: place for name, place in places if not name.isascii()}

    def named(self, text: str) -> dict[str, tuple[int, int]]:
        """The family and the rival that each name in a lower-case text stands for."""
        words = _WORD.findall(text)
        starts = [at for at, word in enumerate(words) if word in self._first_words]
        spellings = [
            *words,
            *(word.removesuffix("s") for word in words if word.endswith("days")),
            *("-".join(words[at : at + size]) for size in (2, 3) for at in starts),
        ]
        found = {name: self._words[name] for name in spellings if name in self._words}
        if not text.isascii():
            found |= {name: place for name, place in self._unspaced.items() if name in text}
        return found

    def rivals_of(self, text: str) -> list[str]:
        """Every name in the families that a lower-case text names."""
        families = {family for family, _ in self.named(text).values()}
        return [name for name, (family, _) in self._words.items() if family in families]


CHOICES = Families(_TOOLS.rstrip() + _CONVENTIONS)
SETTINGS = Families(_SETTINGS)
