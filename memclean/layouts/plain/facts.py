"""Which agent the folder belongs to."""

from datetime import datetime

from memclean.agents.agent import AgentFacts
from memclean.layouts.plain.recognise import agent_for
from memclean.model.evidence import LayoutFacts
from memclean.model.machine import Machine
from memclean.model.settings import Settings


def gather(machine: Machine, settings: Settings, now: datetime) -> AgentFacts:
    agent = agent_for(machine)
    return AgentFacts(
        read_only=agent.read_only,
        locks=agent.locks,
        notices=agent.notices,
        entry_files=LayoutFacts().entry_files | agent.entry_files,
        addresses=agent.addresses,
        cuts_index=False,
        agent=agent,
    )
