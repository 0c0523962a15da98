"""The taxonomy stays sound, whatever editors decide and undo, in turn or at once."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from graphlib import TopologicalSorter
from threading import Barrier

import pytest
from django.db import connection

from extraction.errors import InputError
from extraction.wordnet.additions import MINTED
from lexicon_app.review import branches, checks, services
from lexicon_app.review.history import dependents_of
from lexicon_app.review.labels import additions_of
from lexicon_app.review.models import PENDING, Decision, Ranking
from lexicon_app.review.wordnet import LivingWordnet

WORDS = ["morel", "mushroom", "porcini", "farro", "wheat", "grain", "oil", "food", "Naples", "Vomero", "city", "dish"]


def act(project, user, draw):
    wordnet, (word, target) = LivingWordnet(project), draw.choices(WORDS, k=2)
    if (standing := list(project.decisions.standing())) and draw.random() < 0.2:
        services.undo(decision=draw.choice(standing), user=user)
        return
    decision = Decision(
        project=project,
        verdict=draw.choice(["accept"] * 8 + ["reject", "skip"]),
        relation=draw.choice(["hypernym"] * 4 + ["instance", "synonym"]),
        word=word,
        target=target,
        word_synset=draw.choice(["", "new", *wordnet.senses(word) * 3]),
        target_synset=draw.choice(wordnet.senses(target) or [""]),
    )
    with suppress(InputError):
        services.decide(decision, wordnet)


def assert_sound(project):
    """Judged from the base wordnet's links and what would be exported, with none of the code that checks a decision."""
    additions = additions_of(project)
    links = project.open_index().rows("SELECT child, parent, instance FROM link")
    links += [(a.word_synset, a.target_synset, a.relation == "instance") for a in additions if a.relation != "synonym"]
    assert max(Counter((child, parent) for child, parent, _ in links).values()) == 1
    sorter = TopologicalSorter()
    for child, parent, _ in links:
        sorter.add(child, parent)
    sorter.prepare()
    instances = {child for child, _, instance in links if instance}
    assert not instances & {parent for _, parent, _ in links}
    assert not instances & {child for child, _, instance in links if not instance}
    minted = {synset for a in additions for synset in (a.word_synset, a.target_synset) if synset.startswith(MINTED)}
    children = {child for child, _, _ in links}
    assert dict(project.new_synsets.values_list("synset", "attached")) == {each: each in children for each in minted}


@pytest.mark.parametrize("seed", range(4))
def test_after_each_step_of_a_random_sequence(bare, admin_user, seed):
    draw = random.Random(seed)
    for _ in range(150):
        act(bare, admin_user, draw)
        assert_sound(bare)
    assert len(additions_of(bare)) > 15


def at_once(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except InputError as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_after_editors_act_at_once_and_the_branches_count_what_is_pending(project, admin_user):
    draws = [random.Random(seed) for seed in range(4)]
    at_once(*(lambda draw=draw: [act(project, admin_user, draw) for _ in range(50)] for draw in draws))
    assert len(additions_of(project)) > 15
    assert_sound(project)
    ranking, index = Ranking.objects.current(project), project.open_index()
    expected = Counter()
    for _, synset in set(ranking.candidates.filter(shelf__in=PENDING).values_list("key", "target_synset")):
        while synset:
            expected[synset] += 1
            synset = next(iter(index.parents(synset)), "")
    assert +Counter(branches.pending_on(ranking, [each for (each,) in index.rows("SELECT id FROM synset")])) == expected


def test_two_editors_can_neither_close_a_cycle_nor_mint_one_new_parent_twice(bare, decide):
    outcomes = at_once(
        lambda: decide("accept", "herb", "spice", word_synset="kitchen-herb-n"),
        lambda: decide("accept", "spice", "herb", word_synset="kitchen-spice-n"),
    )
    assert sorted("cycle" in str(outcome) for outcome in outcomes) == [False, True]
    morel, porcini = at_once(*(lambda w=w: decide("accept", w, "mushroom", target_synset="") for w in WORDS[:3:2]))
    assert morel.target_synset == porcini.target_synset


def test_the_links_that_a_new_one_makes_redundant_are_named(bare, decide):
    farro, emmer = decide("accept", "farro", "grain"), decide("accept", "emmer", "wheat")
    decide("accept", "emmer", "farro", word_synset=emmer.word_synset)
    assert checks.made_redundant(farro.word_synset, "kitchen-wheat-n", LivingWordnet(bare)) == [
        "“emmer” under “wheat”",
        "“farro” under “grain”",
    ]


def test_what_depends_on_a_decision(bare, decide):
    mushroom, morel = decide("accept", "mushroom", "food"), decide("accept", "morel", "mushroom")
    synonym = decide("accept", "merkel", "morel", relation="synonym")
    black = decide("accept", "black merkel", "merkel")
    assert dependents_of(bare, [mushroom]) == [morel, synonym, black]
    assert dependents_of(bare, [synonym]) == [black]
    decide("accept", "morel", "spice", word_synset=morel.word_synset)
    assert dependents_of(bare, [mushroom]) == [morel]


@pytest.mark.parametrize("seed", range(20))
def test_a_branch_is_a_range_of_places_even_if_the_wordnet_has_a_cycle(seed):
    draw = random.Random(seed)
    parents = {str(n): draw.choice(["", *map(str, range(n))]) for n in range(30)}
    spans = branches.walk(parents | {"a": "b", "b": "a"})
    assert sorted(place for place, _ in spans.values()) == list(range(32))
    for synset, above in parents.items():
        lineage = {synset}
        while above:
            lineage.add(above)
            above = parents[above]
        assert lineage == {each for each, (first, last) in spans.items() if first <= spans[synset][0] <= last}
