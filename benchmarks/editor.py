"""A simulated editor, who knows the complete wordnet, reviews with retraining and with a frozen ranking."""

import io
from collections import Counter

from django.core.management import call_command

from benchmarks.harness import arguments, genus, home_of, show
from benchmarks.hiding import hide
from benchmarks.scoring import Truth
from extraction.errors import InputError
from extraction.wordnet.additions import Reason, Relation

SCENARIOS = ["no-wordnet", "one-domain", "whole-wordnet"]
CHEMISTRY = ["chemical", "chemical element", "chemical process", "chemical group", "molecule"]


class Editor:
    def __init__(self, truth: Truth, domain: list[str]) -> None:
        self._truth = truth
        self._domain = {truth.senses[word][0] for word in domain}

    def objection(self, word: str, relation: str, target: str, target_synset: str) -> Reason | None:
        """Why the editor rejects a card, or None. A word that the complete wordnet lacks is taken to be no term."""
        truth = self._truth
        named = truth.senses.get(target, [])
        if self._domain and self._domain.isdisjoint(truth.ancestors(word if word in truth.senses else target)):
            return Reason.OUT_OF_SCOPE
        if word not in truth.senses:
            return Reason.NOT_A_TERM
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
    for made in range(decisions):
        if made and made % batch == 0:
            call_command("retrain", slug, stdout=io.StringIO())
        dealer = Dealer(project)
        decision = dealer.decision_from(dealer.top(Shelf.WORDS, 1)[0].ticket)
        reason = editor.objection(
            decision.word.lower(), decision.relation, decision.target.lower(), decision.target_synset
        )
        decision.verdict, decision.reason = (Verdict.REJECT, reason) if reason else (Verdict.ACCEPT, "")
        try:
            services.decide(decision, dealer.wordnet)
        except InputError:
            decision.verdict, decision.reason = Verdict.REJECT, Reason.REDUNDANT
            services.decide(decision, dealer.wordnet)
        outcomes[decision.reason or "accepted"] += 1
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
        reduced = home / "reduced.xml"
        hide(options.wordnet, reduced, options.salt)
        for scenario in options.scenario or SCENARIOS:
            slug = f"{scenario}-{options.salt}"
            genus(
                home,
                "create_project",
                slug,
                "--language",
                options.language,
                *[f"--wordnet={reduced}"] * (scenario != "no-wordnet"),
            )
            genus(home, "add_corpus", slug, options.corpus)
            genus(home, "extract", slug)
            editor = Editor(truth, CHEMISTRY if scenario == "one-domain" else [])
            for name, batch in (("frozen", options.decisions), ("retraining", options.batch)):
                outcomes = review(slug, editor, options.decisions, batch)
                show({f"{scenario}, {name}: rejections": outcomes.total() - outcomes.pop("accepted", 0)})
                show({f"  {reason}": count for reason, count in outcomes.most_common()})


if __name__ == "__main__":
    main()
