"""A second opinion from the person's own agent: it proposes, memclean checks, the person confirms.

Going out, `parts` chooses the notes, `known` adds the evidence and `brief` words the question.
Coming back, `answer` reads the reply and `checks` holds it against the store. What stands is
reported by `findings`, and repaired by `drafts` with the remarks of `losses`.

Nothing here starts a program or reads a store's folder.
"""
