"""What the `plain` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.agents.agent import Agent, agent_in
from memclean.agents.catalogue import AGENTS
from memclean.layouts.layout import Layout
from memclean.layouts.plain.content_near_limit import CONTENT_NEAR_LIMIT
from memclean.layouts.plain.content_overflow import CONTENT_OVERFLOW
from memclean.layouts.plain.facts import gather
from memclean.layouts.plain.recognise import agent_for, recognises
from memclean.layouts.plain.verify import verify
from memclean.model.machine import Machine
from memclean.rules.duplicates import PAIR_RULES
from memclean.rules.files import FILE_RULES
from memclean.rules.index.archive_exposed import ARCHIVE_EXPOSED
from memclean.rules.missing_notes.files_vanished import FILES_VANISHED
from memclean.rules.stale import STALE_RULES
from memclean.rules.strays import STRAY_FILE

_RULES = (
    *FILE_RULES,
    CONTENT_OVERFLOW,
    CONTENT_NEAR_LIMIT,
    FILES_VANISHED,
    STRAY_FILE,
    ARCHIVE_EXPOSED,
    *PAIR_RULES,
    *STALE_RULES,
)
_AGENTS_RULES = {rule.name: rule for agent in AGENTS for rule in agent.rules}
"""Only so that they can be explained. A store gets those of its own agent."""


def _fit(machine: Machine) -> Layout:
    agent = agent_for(machine)
    return replace(
        PLAIN,
        classify=agent.classify,
        rules=(*_RULES, *agent.rules),
        scope=agent.scope,
        schema_of=agent.schema_of,
        finish=agent.finish,
        withheld=agent.withheld,
        what_loads=agent.what_loads,
    )


PLAIN = Layout(
    name="plain",
    recognises=recognises,
    classify=Agent().classify,
    rules=(*_RULES, *_AGENTS_RULES.values()),
    scope=Agent().scope,
    fit=_fit,
    gather=gather,
    verify=verify,
    loads=lambda store: agent_in(store).loads(store),
)
