import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_safe_writes"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="report",
            name="token",
        ),
        migrations.AddField(
            model_name="correctionnote",
            name="cause",
            field=models.CharField(
                choices=[("corrected", "corrected"), ("late", "late"), ("deleted", "deleted")],
                default="corrected",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="correctionnote",
            name="played_on",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="correctionnote",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
    ]
