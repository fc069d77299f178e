"""What the `plain` layout reads, finds and offers."""

from msgspec.structs import replace

from memclean.agents.agent import Agent, agent_in
from memclean.agents.catalogue import AGENTS
from memclean.layouts.layout import Layout
from memclean.layouts.plain.facts import gather
from memclean.layouts.plain.recognise import agent_for
from memclean.layouts.plain.rules import RULES
from memclean.layouts.plain.verify import verify
from memclean.model.machine import Machine

_AGENTS_RULES = {rule.name: rule for agent in AGENTS for rule in agent.rules}
"""Only so that they can be explained. A store gets those of its own agent."""


def _fit(machine: Machine) -> Layout:
    agent = agent_for(machine)
    return replace(
        PLAIN,
        classify=agent.classify,
        rules=(*RULES, *agent.rules),
        scope=agent.scope,
        schema_of=agent.schema_of,
        finish=agent.finish,
        withheld=agent.withheld,
        what_loads=agent.what_loads,
    )


PLAIN = Layout(
    name="plain",
    classify=Agent().classify,
    rules=(*RULES, *_AGENTS_RULES.values()),
    scope=Agent().scope,
    fit=_fit,
    gather=gather,
    verify=verify,
    loads=lambda store: agent_in(store).loads(store),
)
