import uuid
from urllib.parse import urlencode

from django.conf import settings
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from extraction.wordnet.additions import Queue, Reason, Relation
from extraction.wordnet.index import word_key
from lexicon_app.projects.models import Project
from lexicon_app.runs.models import Run

RELATIONS = [
    (Relation.HYPERNYM.value, "is a kind of"),
    (Relation.INSTANCE.value, "is an instance of"),
    (Relation.SYNONYM.value, "means the same as"),
]


class Shelf(models.TextChoices):
    """Where a candidate is now: in one of the queues, or put aside by a decision."""

    WORDS = Queue.WORDS.value, "New words"
    SYNONYMS = Queue.SYNONYMS.value, "Synonyms"
    LINKS = Queue.LINKS.value, "Missing links"
    NAMES = Queue.NAMES.value, "Names"
    SKIPPED = "skipped", "Skipped"
    ACCEPTED = "accepted", "Accepted"
    REJECTED = "rejected", "Rejected"
    CLOSED = "closed", "Closed by another decision"


PENDING = [Shelf.WORDS, Shelf.SYNONYMS, Shelf.LINKS, Shelf.NAMES]
UNDECIDED = [*PENDING, Shelf.SKIPPED]


class Standing(models.TextChoices):
    UNFINISHED = "unfinished"
    CURRENT = "current", "In use"
    RETIRED = "retired", "Replaced"
    HELD_BACK = "held back", "Not used: it did worse"


class RankingQuerySet(models.QuerySet["Ranking"]):
    def current(self, project: Project) -> Ranking | None:
        query = "SELECT * FROM review_ranking WHERE project_id = %s AND standing = 'current'"
        return next(iter(self.raw(query, [project.pk])), None)


class Ranking(models.Model):
    """A version of the queues, with its candidates while it is current. A new one is filled out of sight."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="rankings")
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    #: The run whose evidence it was made from.
    extraction = models.ForeignKey(Run, models.CASCADE, related_name="+")
    standing = models.CharField(max_length=10, choices=Standing)
    decisions_learned = models.PositiveIntegerField()
    #: Points (recall, precision) on held-out decisions.
    curve = models.JSONField(default=list)
    average_precision = models.FloatField(null=True)
    #: The number of words on each shelf.
    counts = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RankingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project"], condition=models.Q(standing="current"), name="one_current_ranking"
            )
        ]

    @property
    def queues(self) -> list[tuple[Shelf, int]]:
        return [(shelf, self.counts.get(shelf, 0)) for shelf in UNDECIDED]


class KeyField(models.TextField):
    """Sorted by code point, as on SQLite. In a language's order, the words with one prefix are not one range."""

    def db_parameters(self, connection: BaseDatabaseWrapper) -> dict[str, str | None]:
        return super().db_parameters(connection) | {"collation": "C" if connection.vendor == "postgresql" else None}


class Claim(models.Model):
    """That a word stands in a relation to a target: a synset or, if `target_synset` is empty, another word."""

    word = models.TextField()
    key = KeyField()
    relation = models.CharField(max_length=10, choices=RELATIONS)
    target = models.TextField()
    target_synset = models.TextField(blank=True)
    #: The chance that it can be accepted as it stands: a real term, this relation, this synset. None if not proposed.
    probability = models.FloatField(null=True)

    class Meta:
        abstract = True

    def has_target_of(self, other: Claim) -> bool:
        """A target with no synset, such as a word that was new at the time, is known by its lemma."""
        if self.target_synset and other.target_synset:
            return self.target_synset == other.target_synset
        return word_key(self.target) == word_key(other.target)

    @property
    def statement(self) -> str:
        return f"{self.word} {self.get_relation_display()} {self.target or '…'}"

    @property
    def query(self) -> str:
        """What opens its card on the review screen."""
        return urlencode({name: getattr(self, name) for name in ("word", "relation", "target", "target_synset")})

    @property
    def percent(self) -> int | None:
        """No proposal is certain, so none shows as 100."""
        return None if self.probability is None else min(99, round(100 * self.probability))


class Candidate(Claim):
    ranking = models.ForeignKey(Ranking, models.DO_NOTHING, related_name="candidates", db_index=False)
    queue = models.CharField(max_length=10, choices=Shelf)
    shelf = models.CharField(max_length=10, choices=Shelf)
    score = models.FloatField()
    #: The chance that the word is a real term.
    term = models.FloatField(default=1)
    #: Its place in the queue's other two orders.
    by_lesson = models.PositiveIntegerField()
    by_branch = models.PositiveIntegerField()
    variants = models.TextField(blank=True)
    #: The keys of the words that are proposed as abbreviations of this one.
    abbreviations = models.JSONField(default=list)
    frequency = models.PositiveIntegerField(default=0)
    reasons = models.JSONField(default=list)
    citations = models.JSONField(default=list)

    class Meta:
        # Rows are written best first, so their ids are the queue's order.
        ordering = ["id"]
        indexes = [
            *(models.Index(fields=["ranking", "shelf", order]) for order in ("id", "by_lesson", "by_branch")),
            models.Index(fields=["ranking", "key"]),
            models.Index(fields=["ranking", "target_synset", "shelf"]),
        ]


class Branch(models.Model):
    """A synset that has candidates at or below it. Those below it have the places from `place` to `last`."""

    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="branches", db_index=False)
    synset = models.TextField()
    place = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    #: The words with a pending candidate whose target is this very synset.
    pending = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["ranking", "synset"]), models.Index(fields=["ranking", "place", "pending"])]


class Verdict(models.TextChoices):
    ACCEPT = "accept", "Accepted"
    REJECT = "reject", "Rejected"
    SKIP = "skip", "Skipped"


class LookState(models.TextChoices):
    WAITING = "waiting"
    AGREED = "agreed"
    DISPUTED = "disputed"
    UPHELD = "upheld"
    OVERRULED = "overruled"


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self) -> DecisionQuerySet:
        return self.filter(undo=None, second_opinion=False)

    def counted(self) -> DecisionQuerySet:
        """What training and every export may use."""
        return self.standing().exclude(look__state=LookState.DISPUTED)

    def seen_by(self, user_id: int) -> DecisionQuerySet:
        """Review is blind, so a decision that waits for a second opinion is shown only to its editor."""
        return self.filter(models.Q(look=None) | ~models.Q(look__state=LookState.WAITING) | models.Q(user=user_id))

    def accepted(self) -> DecisionQuerySet:
        return self.standing().filter(verdict=Verdict.ACCEPT)


class Decision(Claim):
    """Never changed and never deleted. It refers to no candidate, run or corpus, so it outlives them all."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="decisions", db_index=False)
    #: Names the card that was answered, so that a repeated submit is stored once.
    token = models.UUIDField(default=uuid.uuid4, unique=True)
    verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.CharField(max_length=20, blank=True, choices=[(reason.value, reason.value) for reason in Reason])
    target_key = models.TextField()
    #: For an accepted relation, the sense of the word that it holds for.
    word_synset = models.TextField(blank=True)
    #: The word on the card as it was dealt, if the editor corrected the lemma or reversed the pair.
    proposed_as = models.TextField(blank=True)
    proposed_key = models.TextField(blank=True)
    #: Decisions that were made as one step are undone as one.
    batch = models.UUIDField(null=True)
    #: The kinds of vote that proposed it.
    votes = models.JSONField(default=list)
    #: It only confirms or disputes a colleague's decision, and changes nothing itself.
    second_opinion = models.BooleanField(default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False)
    editor = models.TextField(blank=True)
    decided_at = models.DateTimeField(default=timezone.now)
    #: Differs from `decided_at` for an imported decision.
    recorded_at = models.DateTimeField(auto_now_add=True)
    source = models.TextField(blank=True)
    #: The sentences that the editor was shown.
    evidence = models.JSONField(default=list)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            *(
                models.Index(fields=["project", column])
                for column in ("key", "proposed_key", "word_synset", "recorded_at", "batch", "id")
            ),
            *(models.Index(fields=["project", column, "id"]) for column in ("target_synset", "user", "editor")),
            models.Index(fields=["project", "target_key", "target_synset"]),
        ]


class Undo(models.Model):
    decision = models.OneToOneField(Decision, models.PROTECT, related_name="undo")
    project = models.ForeignKey(Project, models.PROTECT, related_name="+", db_index=False)
    editor = models.TextField()
    recorded_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["project", "recorded_at"])]


class LookQuerySet(models.QuerySet["SecondLook"]):
    def open_to(self, user_id: int) -> LookQuerySet:
        """Those that this user could give the second opinion on, and so must be shown nothing of."""
        return self.filter(state=LookState.WAITING).exclude(first_user=user_id)


class SecondLook(models.Model):
    """A decision whose card goes to another editor as well."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="looks", db_index=False)
    first = models.OneToOneField(Decision, models.PROTECT, related_name="look")
    second = models.OneToOneField(Decision, models.PROTECT, null=True, related_name="second_look")
    #: The first editor's id.
    first_user = models.BigIntegerField()
    key = models.TextField()
    #: The fields of the candidate that the first editor was dealt.
    card = models.JSONField()
    queue = models.CharField(max_length=10, choices=Shelf)
    state = models.CharField(max_length=10, choices=LookState, default=LookState.WAITING)
    #: What each editor did with the card. They agree if the two are the same.
    first_outcome = models.CharField(max_length=20)
    second_outcome = models.CharField(max_length=20, blank=True)
    settled_by = models.TextField(blank=True)

    objects = LookQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["project", "state", "id"]),
            models.Index(fields=["project", "key", "state"]),
        ]


class Hold(models.Model):
    """A word whose card an editor has in hand, so that no one else is dealt it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="holds", db_index=False)
    key = models.TextField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    #: Seconds since the epoch.
    until = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_hold_on_a_word")]


class Note(Claim):
    """A comment on a word, with the card that it was written on."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="notes", db_index=False)
    token = models.UUIDField(default=uuid.uuid4, unique=True)
    editor = models.TextField()
    text = models.TextField(blank=True)
    flagged_for = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    #: The flag is still in that colleague's queue.
    raised = models.BooleanField(default=False)
    written_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["project", "key"]), models.Index(fields=["flagged_for", "raised", "project"])]


class NewSynset(models.Model):
    """A minted synset that standing decisions hold, with what it still lacks. It follows from them and its wording."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="new_synsets", db_index=False)
    synset = models.TextField()
    lemma = models.TextField()
    key = models.TextField()
    #: It has a parent.
    attached = models.BooleanField()
    #: It has a definition and an example.
    described = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "synset"], name="a_new_synset_is_listed_once")]
        indexes = [models.Index(fields=["project", column, "id"]) for column in ("attached", "described")]


class Wording(models.Model):
    """The definition and example that an editor confirmed for a new synset."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="wordings", db_index=False)
    synset = models.TextField()
    definition = models.TextField(blank=True)
    example = models.TextField(blank=True)
    editor = models.TextField(blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "synset"], name="one_wording_of_a_synset")]
