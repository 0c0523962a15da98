"""A ranking of made-up candidates, for what the app must do whatever the ranker proposes."""

import polars as pl

from extraction.progress import quietly
from extraction.wordnet.index import word_key
from lexicon_app.review.models import Ranking, Standing
from lexicon_app.review.publishing import publish
from lexicon_app.review.wordnet import LivingWordnet


def propose(project, *claims):
    """Replace the queues. Each claim is (word, relation, target, probability), and a word's best gives its queue.

    A target is a word in its first sense, or a synset's id.
    """
    wordnet, queues, rows = LivingWordnet(project), {}, []
    for place, (word, relation, target, probability) in enumerate(sorted(claims, key=lambda claim: -claim[3])):
        synset = wordnet.base.synset(target)
        rows.append(
            {
                "word": word,
                "key": word_key(word),
                "relation": relation,
                "target": synset.words[0] if synset else target,
                "target_synset": synset.id if synset else next(iter(wordnet.senses(target)), ""),
                "queue": queues.setdefault(word, "synonyms" if relation == "synonym" else "words"),
                **dict.fromkeys(["probability", "score"], probability),
                **dict.fromkeys(["by_lesson", "by_branch"], place),
                **dict.fromkeys(["reasons", "citations"], "[]"),
                **{"term": 0.99, "variants": "", "frequency": 2, "outcome": None},
            }
        )
    run = Ranking.objects.current(project).extraction
    ranking = project.rankings.create(run=run, extraction=run, standing=Standing.UNFINISHED, decisions_learned=0)
    publish(ranking, pl.DataFrame(rows), quietly)
