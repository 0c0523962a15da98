from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.RunSQL(
            "UPDATE review_candidate SET probability = chance WHERE probability IS NOT NULL", migrations.RunSQL.noop
        ),
        migrations.RemoveField("candidate", "chance"),
        migrations.AddField("candidate", "abbreviations", models.JSONField(default=list)),
    ]
