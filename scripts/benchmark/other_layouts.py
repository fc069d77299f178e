"""The seeded notes, as the pages of a wiki and of a schema store. One page in fifty is damaged."""

import random
from collections.abc import Callable

from scripts.benchmark.stores import varied


def _wiki(count: int) -> dict[str, str]:
    notes = varied(random.Random(0), count)
    files = {"MEMORY.md": f"# Memory\n\n- [Overview](wikimem/{notes[0].name}.md) — start here\n"}
    for number, note in enumerate(notes):
        dates = "" if number % 50 == 7 else "ocd: 2026-05-01\nlmd: 2026-06-01\n"
        body = note.body.partition("\nRelated:")[0]
        neighbours = (notes[number - 1], notes[(number + 1) % count])
        files[f"wikimem/{note.name}.md"] = (
            f'---\nname: {note.name}\ndescription: "how do I {note.description}"\n{dates}'
            f"metadata:\n  node_type: memory\n  type: {note.type}\n  tier: component\n---\n{body}\n"
            + "## See also\n\n{}\n".format("".join(f"- [[{n.name}]]\n" for n in neighbours))
            + "## Notes and lessons learned\n"
        )
    return files


def _schema(count: int) -> dict[str, str]:
    files, index = {}, ["---\ntype: index\nupdated: 2026-09-01\n---\n\n## People\n\n"]
    for number, note in enumerate(varied(random.Random(0), count)):
        path = f"people/{note.name}.md"
        body = note.body.partition("\nRelated:")[0]
        files[path] = (
            f"---\nname: {note.name}\nsource_key: {number}@example.org\nrole: {note.type}\n"
            f"relationship: {note.description}\nimportance: low\nlast_interaction: 2026-09-01\n"
            f"interaction_frequency: weekly\n---\n\n# {note.name}\n\n{body}"
        )
        if number % 50 != 7:
            index.append(f"- [{note.name}]({path}) — {note.description}\n")
    return {"index.md": "".join(index), "log.md": "## [2026-09-01T09:00:00Z] ingest\n", **files}


OTHER_LAYOUTS: dict[str, Callable[[int], dict[str, str]]] = {"wiki": _wiki, "schema": _schema}
