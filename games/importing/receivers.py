"""Keeps the record of imports right when something happens to a player."""

import re
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver

from games import news
from players.models import Player
from players.names import fold

from .models import Draft, Edit, Import, ImportedName


@receiver(news.anonymizing)
def forget_name(player: Player, **kwargs: Any) -> None:
    # Any of them could hold the name, in a spelling or a format that no search would find.
    Draft.objects.all().delete()
    player.imported_names.update(name_digest=None, id_digest=None)
    player.import_edits.all().delete()
    words = re.findall(r"\w\w+", fold(player.name)) or [fold(player.name)]
    named = [
        pk
        for pk, file_name in Import.objects.values_list("pk", "file_name")
        if any(word in fold(file_name) for word in words)
    ]
    Import.objects.filter(pk__in=named).update(file_name="")


@receiver(news.merging)
def keep_merged_player(kept: Player, merged: Player, **kwargs: Any) -> None:
    """The one person is no longer what an import made, so no undo may remove or change them."""
    ImportedName.objects.filter(player__in=[kept, merged]).update(created=False, enrolled=False)
    Edit.objects.filter(player__in=[kept, merged]).delete()


@receiver(user_logged_in)
def delete_expired_drafts(**kwargs: Any) -> None:
    """The site has no scheduler, and the import pages may not be opened for months."""
    Draft.objects.delete_expired()
