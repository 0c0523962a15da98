from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

# Not URLValidator, which refuses a host with no dot, such as a container's name.
ADDRESS = RegexValidator(
    r"^https?://[^\s/?#@]+(/[^\s?#]*)?\Z", "Give an http or https address, with no query and no password."
)


class Service(models.TextChoices):
    MEDIAWIKI = "mediawiki", "MediaWiki"
    SEARXNG = "searxng", "SearXNG"


class SearchSource(models.Model):
    name = models.SlugField(unique=True)
    kind = models.CharField(max_length=10, choices=Service, default=Service.MEDIAWIKI)
    url = models.CharField(
        "address",
        max_length=500,
        validators=[ADDRESS],
        help_text="That of MediaWiki’s api.php, or of SearXNG’s /search.",
    )
    pause = models.FloatField(
        "seconds between requests", default=1, validators=[MinValueValidator(0), MaxValueValidator(60)]
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="An email address or a page. It is sent with each request, as Wikipedia asks.",
    )

    class Meta:
        ordering = ["name"]
