"""A simulated editor, who knows the complete wordnet, reviews with retraining and with a frozen ranking."""

import io
import sys
from collections import Counter
from contextlib import suppress

from django.core.management import call_command

from benchmarks.harness import arguments, genus, has_project, home_of, show
from benchmarks.hiding import hide
from benchmarks.scoring import Truth
from extraction.errors import InputError
from extraction.wordnet.additions import MINTED, Reason, Relation

SCENARIOS = ["no-wordnet", "one-domain", "whole-wordnet"]
CHEMISTRY = ["chemical", "chemical element", "chemical process", "chemical group", "molecule"]


class Editor:
    def __init__(self, truth: Truth, domain: list[str], *, strict: bool) -> None:
        """Most new words at the top of a queue are real terms that the complete wordnet lacks too. The editor can't
        judge those, and passes them over. An editor with a `domain` goes by their target, and takes those in it on
        trust. With no wordnet they are few, and a `strict` editor calls them no terms."""
        self._truth, self._strict = truth, strict
        self._domain = {truth.senses[word][0] for word in domain}

    def _above(self, synset: str) -> set[int]:
        """An editor's own synsets are all in the domain, since only those were accepted."""
        truth = self._truth
        return self._domain if synset.startswith(MINTED) else truth.lineage([truth.number[synset]] if synset else [])

    def can_judge(self, word: str) -> bool:
        return self._strict or bool(self._domain) or word in self._truth.senses

    def objection(self, word: str, relation: str, target: str, target_synset: str) -> Reason | None:
        """Why the editor rejects a card, or None."""
        truth = self._truth
        named = truth.senses.get(target, [])
        if self._domain and self._domain.isdisjoint(truth.ancestors(word) or self._above(target_synset)):
            return Reason.OUT_OF_SCOPE
        if word not in truth.senses:
            return Reason.NOT_A_TERM if self._strict else None
        right = set(truth.senses[word]) if relation == Relation.SYNONYM else truth.ancestors(word)
        if right.isdisjoint([*named, truth.number.get(target_synset)]):
            return Reason.WRONG
        return None if truth.number.get(target_synset) in (None, *right) else Reason.WRONG_SENSE


def review(slug: str, editor: Editor, decisions: int, batch: int) -> Counter[str]:
    """Take cards from the top, retraining after each batch. Afterwards the project is as it was."""
    from django.contrib.auth.models import User

    from lexicon_app.projects.models import Project
    from lexicon_app.review import services
    from lexicon_app.review.cards import Dealer
    from lexicon_app.review.models import Shelf, Verdict

    project, outcomes = Project.objects.get(slug=slug), Counter[str]()
    while outcomes.total() < decisions:
        if outcomes:
            call_command("retrain", slug, stdout=io.StringIO())
        dealer, goal = Dealer(project), min(decisions, outcomes.total() + batch)
        queue = dealer.candidates.filter(shelf__in=[Shelf.WORDS, Shelf.SYNONYMS])
        for number in [number for number, key in queue.values_list("id", "key") if editor.can_judge(key)]:
            if candidate := queue.filter(pk=number).first():
                decision = dealer.decision_from(dealer.card_of(candidate).ticket)
                reason = editor.objection(
                    decision.word.lower(), decision.relation, decision.target.lower(), decision.target_synset
                )
                decision.verdict, decision.reason = (Verdict.REJECT, reason) if reason else (Verdict.ACCEPT, "")
                try:
                    services.decide(decision, dealer.wordnet)
                except InputError:
                    decision.verdict, decision.reason = Verdict.REJECT, Reason.REDUNDANT
                    with suppress(InputError):
                        services.decide(decision, dealer.wordnet)
                outcomes[decision.reason or "accepted"] += 1
                dealer.refresh()
            if outcomes.total() == goal:
                break
        else:
            sys.exit("The queue ran out. Give a larger corpus, or ask for fewer decisions.")
    services.undo_all(
        project=project, decisions=list(project.decisions.filter(undo=None)), user=User(username="benchmark")
    )
    if batch < decisions:
        call_command("retrain", slug, stdout=io.StringIO())
    return outcomes


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--scenario", action="append", choices=SCENARIOS)
    parser.add_argument("--decisions", type=int, default=500)
    parser.add_argument("--batch", type=int, default=50, help="decisions between retrainings")
    options = parser.parse_args()
    truth = Truth([options.wordnet], options.language)
    with home_of(options) as home:
        for scenario in options.scenario or SCENARIOS:
            has_wordnet = scenario != "no-wordnet"
            slug = f"{options.language}-{options.salt}" if has_wordnet else scenario
            if not has_project(home, slug):
                if has_wordnet:
                    hide(options.wordnet, home / "reduced.xml", options.salt)
                genus(
                    home,
                    "create_project",
                    slug,
                    "--language",
                    options.language,
                    *[f"--wordnet={home / 'reduced.xml'}"] * has_wordnet,
                )
                genus(home, "add_corpus", slug, options.corpus)
                genus(home, "extract", slug)
            editor = Editor(truth, CHEMISTRY if scenario == "one-domain" else [], strict=not has_wordnet)
            for name, batch in (("frozen", options.decisions), ("retraining", options.batch)):
                outcomes = review(slug, editor, options.decisions, batch)
                show({f"{scenario}, {name}: rejections": outcomes.total() - outcomes.pop("accepted", 0)})
                show({f"  {reason}": count for reason, count in outcomes.most_common()})


if __name__ == "__main__":
    main()
