from django.db import migrations, models

from lexicon_app.runs.models import present_format


class Migration(migrations.Migration):
    dependencies = [("runs", "0001_initial")]

    operations = [
        # The runs that exist are in the first format.
        migrations.AddField("run", "format", models.CharField(default="1.1", max_length=20)),
        migrations.AlterField("run", "format", models.CharField(default=present_format, max_length=20)),
        migrations.AddField(
            "run", "awaited", models.ForeignKey("runs.run", models.SET_NULL, null=True, related_name="awaiting")
        ),
    ]
