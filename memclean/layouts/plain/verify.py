"""What is never done to a plain store, whoever asks."""

from collections.abc import Iterator, Sequence

from memclean.agents.agent import Agent, agent_in
from memclean.model.group import Change
from memclean.rules.strays import is_stray
from memclean.store.store import Store


def verify(store: Store, mechanism: str, changes: Sequence[Change]) -> Iterator[str]:
    agent = agent_in(store)
    for change in changes:
        if change.after is None and change.path.lower() in agent.essential:
            yield f"{agent.name} looks for {change.path} by name, so it is never moved or removed"
        elif change.after is None and _is_lasting(agent, store, change.path):
            yield f"{agent.name} keeps {agent.lasting_folder} for good, so {change.path} stays"
    yield from agent.objections(store, mechanism, changes)


def _is_lasting(agent: Agent, store: Store, path: str) -> bool:
    """Whether a file is Markdown in the folder that the agent keeps for good, and no stray."""
    is_inside = bool(agent.lasting_folder and path.startswith(agent.lasting_folder))
    return is_inside and store.documents[path].is_markdown and not is_stray(path)
