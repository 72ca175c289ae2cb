from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("importing", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="answers",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="import",
            name="games_had",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="import",
            name="tournament",
            field=models.BigIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="import",
            name="tournament_changes",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="importedrow",
            name="event_digest",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="importedrow",
            name="rated",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="importedrow",
            name="round_digest",
            field=models.BigIntegerField(null=True),
        ),
    ]
