"""Audit a store."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from msgspec import Struct, structs

from memclean.advisor.findings import OPINION_RULES
from memclean.audit.keeps import keep_for
from memclean.edits.offer import Offer, Planner
from memclean.layouts.layout import Layout
from memclean.model.evidence import Progress, no_progress
from memclean.model.finding import Finding, Severity
from memclean.model.settings import Keep
from memclean.rules.rule import Rule
from memclean.store.store import Store

_REMOVALS = ("archive", "delete")


class Audit(Struct, frozen=True, eq=False, dict=True):
    """A store's findings, and the repairs on offer."""

    store: Store
    layout: Layout
    findings: tuple[Finding, ...]
    """The open ones, most severe first."""
    kept: tuple[tuple[Finding, Keep], ...] = ()
    offers: tuple[Offer, ...] = ()
    failure: str | None = None
    """Set when a rule broke: the findings are partial and nothing is offered."""

    @property
    def why_no_repairs(self) -> str | None:
        return self.failure or self.store.evidence.layout.read_only

    def offers_for(self, finding: Finding) -> list[Offer]:
        return self._offers_by_finding.get(finding.id, [])

    def preselected(self, findings: Sequence[Finding], offers: Sequence[Offer]) -> Offer | None:
        """The one of these offers that the app puts forward for the findings, if any."""
        if findings and all(finding.is_lead for finding in findings):
            return None
        may_remove = all(self.rule_of(finding).suggests_removal for finding in findings)
        # Where the preferred kind of repair needs a choice, a lesser kind does not step in.
        preferred = (offer for offer in offers if offer.mechanism == offers[0].mechanism)
        safe = (offer for offer in preferred if may_remove or offer.mechanism not in _REMOVALS)
        return next((offer for offer in safe if offer.is_default), None)

    def rule(self, name: str) -> Rule:
        return next(rule for rule in (*self.layout.rules, *OPINION_RULES) if rule.name == name)

    def rule_of(self, finding: Finding) -> Rule:
        """An opinion has a rule of its own, though it may share the name of another."""
        rules = OPINION_RULES if finding.advisor else self.layout.rules
        return next(rule for rule in rules if rule.name == finding.rule)

    @cached_property
    def _offers_by_finding(self) -> dict[str, list[Offer]]:
        offers = defaultdict(list)
        for offer in self.offers:
            for finding in offer.findings:
                offers[finding.id].append(offer)
        return offers


def run_audit(store: Store, layout: Layout, progress: Progress = no_progress) -> Audit:
    """Run a layout's rules on a store and plan the repairs. A rule's crash is a `failure`."""
    found: dict[Rule, list[Finding]] = {}
    kept: list[tuple[Finding, Keep]] = []
    offers: tuple[Offer, ...] = ()
    failure = None
    step = ""
    try:
        rules = (*layout.rules, *OPINION_RULES)
        for done, rule in enumerate(rules):
            progress("Auditing", done, len(rules))
            step = f"the rule {rule.name}"
            found[rule] = []
            for finding in _configured(rule, store):
                if store.settings.keeps and (keep := keep_for(store, finding)):
                    kept.append((finding, keep))
                else:
                    found[rule].append(finding)
        step = "planning repairs"
        offers = tuple(sorted(_offers(store, layout, found), key=lambda offer: not offer.findings))
    except Exception as error:
        # Only the type: an exception's message may quote a secret.
        failure = f"The audit is incomplete: {step} failed with {type(error).__name__}."
    findings = sorted((f for some in found.values() for f in some), key=lambda f: f.severity.rank)
    return Audit(store, layout, tuple(findings), tuple(kept), offers, failure)


def _configured(rule: Rule, store: Store) -> Iterable[Finding]:
    settings = store.settings
    if settings.severities.get(rule.name, rule.severity) is None:
        return []
    findings = _with_unique_ids(rule.check(store))
    if settings.ignore and not rule.reads_ignored_files:
        findings = (f for f in findings if not any(map(settings.ignores, f.sides)))
    severity = settings.severities.get(rule.name)
    if severity and not (severity is Severity.CRITICAL and rule in OPINION_RULES):
        findings = (replace(finding, severity=severity) for finding in findings)
    return findings


def _with_unique_ids(findings: Iterable[Finding]) -> Iterator[Finding]:
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        seen[finding.path, finding.key] += 1
        nth = seen[finding.path, finding.key]
        yield finding if nth == 1 else replace(finding, key=f"{finding.key}\0{nth}")


def _offers(store: Store, layout: Layout, found: dict[Rule, list[Finding]]) -> Iterator[Offer]:
    if store.evidence.layout.read_only:
        return
    everything = [f for findings in found.values() for f in findings if not f.advisor]
    work: dict[Planner, list[Finding]] = defaultdict(list)
    for rule, findings in found.items():
        for planner in rule.planners if findings else ():
            work[planner] += findings
    work.update(dict.fromkeys(layout.planners, everything))
    for planner in _by_preference([*layout.planners, *work], layout):
        for offer in planner(store, work[planner]):
            if offer.mechanism not in layout.withheld:
                yield from _leads_apart(offer)


def _leads_apart(offer: Offer) -> list[Offer]:
    """Split a batch in two if it mixes leads with proved findings, so no lead comes pre-ticked."""
    leads = tuple(finding for finding in offer.findings if finding.is_lead)
    proved = tuple(finding for finding in offer.findings if not finding.is_lead)
    if not (offer.is_batch and leads and proved):
        return [offer]
    return [structs.replace(offer, findings=some) for some in (proved, leads)]


def _by_preference(planners: list[Planner], layout: Layout) -> list[Planner]:
    """An order that agrees with every rule's own, so that archive always comes before delete."""
    later = {pair for rule in layout.rules for pair in combinations(rule.planners, 2)}
    waiting, ordered = list(dict.fromkeys(planners)), []
    while waiting:
        free = (p for p in waiting if not any((other, p) in later for other in waiting))
        ordered.append(next(free, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered
