import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SearchSource",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.SlugField(unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("mediawiki", "MediaWiki"), ("searxng", "SearXNG")], default="mediawiki", max_length=10
                    ),
                ),
                (
                    "url",
                    models.CharField(
                        help_text="That of MediaWiki’s api.php, or of SearXNG’s /search.",
                        max_length=500,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^https?://[^\\s/?#@]+(/[^\\s?#]*)?\\Z",
                                "Give an http or https address, with no query and no password.",
                            )
                        ],
                        verbose_name="address",
                    ),
                ),
                (
                    "pause",
                    models.FloatField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="seconds between requests",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email address or a page. It is sent with each request, as Wikipedia asks.",
                        max_length=200,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
    ]
