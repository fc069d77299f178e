"""What a draft would lose, and what it would add that none of its sources has."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from memclean.advisor.mentions import unmentioned
from memclean.advisor.texts import instruction_texts, readable
from memclean.language.similarity.words import NOT, plain_words
from memclean.language.splitting import BLOCK_START, runs_on, split_sentences
from memclean.language.terms import Terms, terms_of
from memclean.model.group import Fate, Quoting, Remark
from memclean.model.opinion import Opinion, OpinionKind
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.entries import entry_at
from memclean.store.links.graph import graph_of
from memclean.store.store import INDEX_ROLES, Store
from memclean.text.align import align
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import code_spans
from memclean.text.shown import without_echoes
from memclean.text.splice import Splice, spliced
from memclean.text.wording import counted

_LEAST_KEPT = 0.6
_FEWEST_CARRIED = 3
_FENCE = lazy_regex(r"^[ \t>]*+(?:```|~~~).*", re.MULTILINE)
_WORD = lazy_regex(r"[^\W_]")
_NOTE_LINK = lazy_regex(r"\]\([^)\s:]+\.md\)|\[\[[^\]\n]+\]\]")
_HASH = r"(?=\d*+[a-f])[\da-f]{7,64}(?![^\W_])"
_COMMIT = lazy_regex(r"\b[\da-f]{7,64}\b")
_WRAP = lazy_regex(r"[ \t]*+\n[ \t>]*+")
_LABEL = lazy_regex(r"(?i)\A\**+(?:why|how to apply)\**+:\**+")
_FEWEST_TOLD = 2
_HEADINGS = {
    Fate.LOST: "Loses from",
    Fate.REWORDED: "Rewords from",
    Fate.UNSOURCED: "Adds words that no source has to",
}
_DETAILS = {
    "hashes": lazy_regex(rf"(?<![\w`])(?=[a-f]*+\d){_HASH}"),
    "code": lazy_regex(r"`[^`\n]+`"),
    "links": lazy_regex(r"https?://[^\s)>\]`]*[\w/]|(?<=\]\()[^)\s]+(?=\))|\[\[[^\]\n]+\]\]"),
    "numbers": lazy_regex(rf"(?<![A-Za-z\d_.])(?!{_HASH})\d+(?:[.,:/-]\d+)*"),
}


def remarks_on(draft: Draft, opinion: Opinion, reworded: Collection[str]) -> list[Remark]:
    """Sentences, code spans, numbers and links are each accounted for, in both directions.

    Notes in which only a link followed an archived note are left out: they lose no words.
    """
    store = draft.store
    own = {*opinion.archive, *(edit.path for edit in opinion.edits), *reworded}
    changed = [store.documents[c.path] for c in draft.changes if c.before is not None]
    touched = [one for one in changed if one.path in own or store.role(one) in INDEX_ROLES]
    before = {document.path: _said(document) for document in touched}
    after = {path: _said(draft.document(path)) for path in before if draft.exists(path)}
    others = _other_sources(draft, opinion, touched)
    sources, remaining = [*before.values(), *others], [*after.values(), *others]
    # Of a note that has had its day, little is meant to stay, so its sentences are not listed.
    stale = opinion.archive if opinion.kind is OpinionKind.STALE else ()
    dropped = {path: loss for path in stale if (loss := _loss_of(path, before, after))}
    lost: list[Remark] = [*dropped.values()]
    gone = {path: text for path, text in before.items() if path not in dropped}
    # Links among merged notes go or move, and a new link to a quoted note has a source.
    quoted = {*opinion.archive, *(quote.path for quote in opinion.quotes)}
    merged = (
        quoted if opinion.archive and opinion.kind is OpinionKind.DUPLICATE else opinion.archive
    )
    lost += _lost_sentences(gone, after, remaining)
    lost += _details("Loses", gone, remaining, merged)
    sources += _cited_commits(store, after.values())
    existing = _references_to_notes(draft, after)
    added: list[Remark] = [
        *_new_sentences(after, sources),
        *_details("No source has", after, sources, quoted, existing),
    ]
    return [
        f"Drafted by {opinion.advisor}{', and edited by you' * bool(reworded)}.",
        *(lost or ["Loses no sentence, code span, number or link."]),
        *added,
        *_hooks_left_behind(draft, touched),
        *_growth(draft),
    ]


def _references_to_notes(draft: Draft, paths: Iterable[str]) -> set[str]:
    """Code spans that name a note which stays, and the links of these files that lead to one."""
    store, found = draft.store, set[str]()
    for note in store.documents.values():
        if draft.exists(note.path):
            # A name of one word may as well be a command.
            bare = (name for name in (note.stem, note.field("name")) if {"-", "_"} & {*name})
            found.update(f"`{name}`" for name in (note.path, note.name, *bare))
    for document in map(draft.document, paths):
        for edge in graph_of(store).outbound(document):
            if edge.path and draft.exists(edge.path):
                written = document.text[edge.link.start : edge.link.end]
                found.update(_DETAILS["links"].findall(written))
    return found


def _cited_commits(store: Store, texts: Iterable[str]) -> Iterator[str]:
    """What the brief says of each commit of the project that these texts name by its hash."""
    project, cited = store.evidence.project, _found(_COMMIT, texts)
    if not project or not cited:
        return
    merges = (merge.commit for merge in project.merges.values())
    commits = {commit.id[:7]: commit for commit in (*project.commits, *merges)}
    for name in cited:
        if (commit := commits.get(name[:7])) and commit.id.startswith(name):
            yield f"commit `{name}` {commit.when.date()} {commit.subject}"


def _loss_of(path: str, before: dict[str, str], after: dict[str, str]) -> str:
    """How much of an archived note goes, given the sentences that the draft writes into others.

    Empty if some of every sentence is carried over: what is lost then takes listing.
    """
    written = [
        _gist(form)
        for heir, text in after.items()
        for form in _sentences(text).keys() - _sentences(before[heir]).keys()
    ]
    own = [_gist(form) for form in _sentences(before.get(path, ""))]
    carried = sum(any(_is_carried(gist, new) for new in written) for gist in own)
    if not carried:
        return f"Loses all that {path} says."
    if carried == len(own):
        return ""
    share = f"{carried} of {counted(len(own), 'sentence')} of {path}"
    return f"Carries over {share}, in whole or in part, and loses the rest."


def _is_carried(old: tuple[Terms, bool], new: tuple[Terms, bool]) -> bool:
    """Whether most of either sentence is in the other."""
    shared = len(old[0] & new[0])
    is_close = shared >= max(_FEWEST_CARRIED, _LEAST_KEPT * min(len(old[0]), len(new[0])))
    return is_close or (old == new and bool(shared))


def _said(document: Document) -> str:
    """Its description and its body. The other fields state no facts."""
    description = without_echoes(document.field("description"))
    return f"{description}\n\n{_blocks_as_spans(readable(document)[document.body_start :])}"


def _blocks_as_spans(text: str) -> str:
    """Each line of a block of code becomes a code span, so that it is accounted for as one.

    A code span that was wrapped comes onto one line.
    """

    def spans(block: str) -> str:
        lines = (line.replace("`", "").strip() for line in _FENCE.sub("", block).split("\n"))
        return "".join(f"\n`{line}`\n" for line in lines if _WORD.search(line))

    def one_line(code: str) -> str:
        return _WRAP.sub(" ", code)

    forms = {"fence": spans, "code": one_line}
    found = (span for span in code_spans(text) if span.kind in forms)
    return spliced(
        text, [Splice(s.start, s.end, forms[s.kind](text[s.start : s.end])) for s in found]
    )


def _other_sources(draft: Draft, opinion: Opinion, touched: Sequence[Document]) -> list[str]:
    """The unchanged files that it quotes, and the notes behind the index lines that it edits."""
    store = draft.store
    paths = {quote.path for quote in opinion.quotes}
    for index in (one for one in touched if store.role(one) in INDEX_ROLES):
        lines = set(draft.document(index.path).lines)
        paths.update(path for path, hook in _hooks(store, index) if hook not in lines)
    paths -= {document.path for document in touched}
    instructions = instruction_texts(store)
    return [
        *(_said(store.documents[path]) for path in sorted(paths & store.documents.keys())),
        *(_blocks_as_spans(instructions[path]) for path in sorted(paths & instructions.keys())),
    ]


def _hooks(store: Store, index: Document) -> Iterator[tuple[str, str]]:
    """Each note that an index links to, with the entry that does."""
    for edge in graph_of(store).outbound(index):
        if edge.path:
            yield edge.path, entry_at(index, edge.link.start).text


def _sentences(text: str) -> dict[str, str]:
    """A text's sentences, keyed without the targets of links to notes, which follow a merge."""
    pieces = (piece for passage in _unwrapped(text) for piece in split_sentences(passage))
    return {
        _NOTE_LINK.sub("]", piece).rstrip("."): piece for piece in pieces if _WORD.search(piece)
    }


def _unwrapped(text: str) -> list[str]:
    """Each paragraph, item, heading or row on one line, without its mark."""
    passages: list[list[str]] = []
    above = ""
    for line in text.split("\n"):
        mark = BLOCK_START.match(line)
        said = line[mark.end() if mark else 0 :].strip()
        is_same_quote = line.lstrip()[:1] == above[:1] == ">"
        if not runs_on(above, said if is_same_quote else line.strip()):
            passages.append([])
        passages[-1] += said.split()
        above = line.strip() if said else ""
    return [" ".join(passage) for passage in passages]


def _lost_sentences(
    before: dict[str, str], after: dict[str, str], remaining: Sequence[str]
) -> Iterator[Quoting]:
    kept = {form for text in remaining for form in _sentences(text)}
    gists = list(map(_gist, kept))
    known = {form for text in before.values() for form in _sentences(text)}
    written = {at: _sentences(text) for at, text in after.items()}
    for path, text in before.items():
        lost: dict[Fate, list[str]] = {Fate.LOST: [], Fate.REWORDED: []}
        old = _sentences(text)
        # The sentences of an archived note may live on in any note that stays.
        heirs = [written[path]] if path in written else written.values()
        new = [said for heir in heirs for form, said in heir.items() if form not in known]
        for form, sentence in old.items():
            if form not in kept:
                fate = Fate.REWORDED if _is_said(form, gists) else Fate.LOST
                cuts = filter(None, (_cut_from(sentence, shorter) for shorter in new))
                cut = min(cuts, key=len, default=sentence)
                if not _LABEL.sub("", cut).strip(" …"):
                    continue
                if cut != sentence and _is_fragment(cut):
                    fate, cut = Fate.REWORDED, sentence
                lost[fate].append(cut)
        for fate, sentences in lost.items():
            yield from _quotes(fate, path, sentences)


def _is_fragment(cut: str) -> bool:
    """Whether the words that go are only an opening word or filler, which alone say nothing."""
    runs = _LABEL.sub("", cut).split("…")
    is_short = len(terms_of(runs[0])) < _FEWEST_TOLD and not any(map(terms_of, runs[1:]))
    return is_short and not any(pattern.search(cut) for pattern in _DETAILS.values())


def _cut_from(sentence: str, successor: str) -> str:
    """The words that go as one becomes the other, unless few stay or the sense turns round."""
    old, new = sentence.rstrip(".").split(), successor.rstrip(".").split()
    runs = [run for run in align(old, new) if run.old]
    kept = sum(len(run.old) for run in runs if run.same)
    is_only_cut = kept == len(new) and sum(not run.same for run in runs) == 1
    is_close = is_only_cut or kept >= _LEAST_KEPT * len(old)
    if not is_close or kept == len(old) or _gist(sentence)[1] != _gist(successor)[1]:
        return ""
    shown = ("…" if run.same else " ".join(old[run.old.start : run.old.stop]) for run in runs)
    return " ".join(part for part, _ in groupby(shown))


def _gist(sentence: str) -> tuple[Terms, bool]:
    return terms_of(sentence), NOT in plain_words(sentence)


def _new_sentences(after: dict[str, str], sources: Sequence[str]) -> Iterator[Quoting]:
    known = terms_of("\n".join(sources))
    for path, text in after.items():
        new = [said for form, said in _sentences(text).items() if not terms_of(form) <= known]
        yield from _quotes(Fate.UNSOURCED, path, new)


def _quotes(fate: Fate, path: str, sentences: Sequence[str]) -> Iterator[Quoting]:
    if sentences:
        yield Quoting(f"{_HEADINGS[fate]} {path}:", fate, path, is_heading=True)
    yield from (Quoting(f"  “{sentence}”", fate, path) for sentence in sentences)


def _details(
    verb: str,
    texts: dict[str, str],
    others: Sequence[str],
    exempt: Collection[str],
    sound: Collection[str] = (),
) -> Iterator[str]:
    """The code spans, links and numbers that only `texts` have, but for links to `exempt`.

    Those in `sound` need no source.
    """
    for name, pattern in _DETAILS.items():
        known = {*_found(pattern, others), *sound}
        missing = [item for item in _found(pattern, texts.values()) if item not in known]
        if name == "hashes":
            # It may be written in backticks there, or at full length.
            missing = [item for item in missing if not any(item in other for other in others)]
        if name == "code":
            missing = unmentioned(missing, texts.values(), others)
        if name == "links":
            missing = [link for link in missing if not _leads_to(link, exempt)]
        if missing:
            yield f"{verb} {name}: {', '.join(missing)}"


def _found(pattern: re.Pattern[str], texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(item for text in texts for item in pattern.findall(text)))


def _leads_to(link: str, paths: Iterable[str]) -> bool:
    names = {path.rpartition("/")[2].removesuffix(".md") for path in paths}
    return "://" not in link and link.strip("[]").rpartition("/")[2].removesuffix(".md") in names


def _hooks_left_behind(draft: Draft, touched: Sequence[Document]) -> Iterator[str]:
    """Index lines that keep words, code or a number which the draft takes out of their note."""
    notes = {note.path: note for note in touched if draft.exists(note.path)}
    for index in draft.store.having(*INDEX_ROLES):
        for path, hook in _hooks(draft.store, draft.document(index.path)):
            if path not in notes:
                continue
            old, new = notes[path].body, draft.document(path).body
            behind = []
            for pattern in (_DETAILS["code"], _DETAILS["numbers"]):
                taken = set(pattern.findall(old)) - set(pattern.findall(new))
                behind += sorted(taken.intersection(pattern.findall(hook)))
            claim = _NOTE_LINK.split(hook)[-1].strip(" \n—–-:")
            if not behind and _says(old, claim) and not _says(new, claim):
                behind = [f"“{claim}”"]
            if behind:
                yield f"The line for {path} in {index.path} still says {', '.join(behind)}."


def _says(text: str, claim: str) -> bool:
    return _is_said(claim, map(_gist, _sentences(text)))


def _is_said(claim: str, gists: Iterable[tuple[Terms, bool]]) -> bool:
    """Whether one sentence has all the claim's terms, and denies only if the claim does."""
    terms, is_denial = _gist(claim)
    return bool(terms) and any(terms <= other and is_denial == denies for other, denies in gists)


def _growth(draft: Draft) -> Iterator[str]:
    index = draft.store.index
    if index and (more := len(draft.document(index.path).text) - len(index.text)) > 0:
        yield f"{index.path}, which always loads, grows by {counted(more, 'character')}."
