"""Making two players one, and two again."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games import changelog, ledger, news
from games.models import Game, LogEntry
from players.models import Player, Spelling
from pools.dates import short_date
from pools.models import Membership, Pool
from pools.systems.words import say

from . import rows
from .combining import combine_people, combine_places
from .journal import Journal
from .models import Merge
from .rows import holding

# The change log keeps players' ids under these keys, each as [old, new].
LOGGED_PLAYERS = ("white", "black", "player")


def merge(kept: Player, merged: Player) -> list[str]:
    """Everything of `merged` becomes `kept`'s. Returns what had to be decided, in sentences."""
    with holding(kept, merged) as (kept, merged):
        _refuse_opponents(kept, merged)
        if kept.guest and not merged.guest:
            raise ValidationError(_("Of a member and a guest, the member is the one to keep."))
        _refuse_archived(
            Pool.objects.filter(memberships__player=kept).filter(memberships__player=merged)
        )
        record = Merge(kept=kept, merged_id=merged.pk, name=merged.name)
        # So that a form opened earlier cannot be saved over the merge.
        Game.objects.of(merged).update(version=F("version") + 1)
        mentions = _mentions(merged)
        starts: dict[rows.Model, list[int]] = {
            Player: [kept.pk, merged.pk],
            LogEntry: [entry.pk for entry in mentions],
        }
        before = rows.around(starts)

        news.merging.send(Player, kept=kept, merged=merged)
        said = combine_people(kept, merged) + combine_places(kept, merged)
        for key in rows.references_to(Player):
            _repoint(key, kept, merged)
        _rewrite(mentions, kept, merged)
        merged.delete()
        kept.save()
        if merged.name_key != kept.name_key:
            Spelling.objects.get_or_create(player=kept, key=merged.name_key)

        record.journal = vars(Journal.between(before, rows.around(rows.ids_in(before))))
        record.left_private = kept.is_private
        record.save()
        for pool_id in kept.memberships.values_list("pool", flat=True):
            ledger.touch(pool_id)
        changelog.record(None, say("Merged two records"), kept)
    return said


def undo(record: Merge) -> None:
    with holding(record.kept) as (kept,):
        latest = kept.merges.first()
        if latest is None or latest.pk < record.pk:
            raise ValidationError(_("This merge has already been undone."))
        if latest.pk > record.pk:
            raise ValidationError(_("Undo the later merge first."))
        journal = Journal(**latest.journal)
        shared = [row for row in journal.removed if row["model"] == Membership._meta.label_lower]
        _refuse_archived(Pool.objects.filter(pk__in=[row["values"]["pool_id"] for row in shared]))
        for pool_id in kept.memberships.values_list("pool", flat=True):
            ledger.touch(pool_id)
        latest.delete()
        journal.revert()
        for games in rows.among(Game, journal.edited(Game)):
            games.update(version=F("version") + 1)
            # Those in which the colours have been swapped since.
            games.filter(white=kept).update(white=record.merged_id)
            games.filter(black=kept).update(black=record.merged_id)
        _keep_later_wishes(kept, record, journal)
        changelog.record(None, say("Undid a merge"), kept)


def _keep_later_wishes(kept: Player, record: Merge, journal: Journal) -> None:
    """`kept` is as it was before the undo, which must not give back what was withdrawn since."""
    restored = Player.objects.get(pk=record.merged_id)
    for edit in journal.edits:
        handed_over = (edit["model"], edit["field"]) == (Player._meta.label_lower, "user_id")
        if handed_over and kept.user_id != edit["new"]:
            restored.user = None
    if kept.is_private and not record.left_private:
        restored.private = True
    restored.save()


def _refuse_opponents(kept: Player, merged: Player) -> None:
    games = Game.objects.of(kept).of(merged)
    if game := games.order_by("voided", "played_on").first():
        met = _("They played each other on %(day)s in %(pool)s, so they are two people.")
        if game.voided:
            met = _("They have a void game of %(day)s in %(pool)s, so they are two people.")
        advice = _("If that game names the wrong player, correct it first.")
        params = {"day": short_date(game.played_on), "pool": game.pool.name}
        raise ValidationError(f"{met} {advice}", params=params)


def _refuse_archived(pools: models.QuerySet[Pool]) -> None:
    if pool := pools.filter(archived=True).first():
        raise ValidationError(
            _("Both are in %(pool)s, which is archived. An admin can reopen it."),
            params={"pool": pool.name},
        )


def _repoint(key: models.ForeignKey, kept: Player, merged: Player) -> None:
    theirs = key.model._base_manager.filter(**{key.name: merged})
    if _updates(theirs, key, kept):
        return
    for pk in list(theirs.values_list("pk", flat=True)):
        row = theirs.filter(pk=pk)
        if _updates(row, key, kept):
            continue
        # The kept player has its like. It can go, into the journal, unless more would go with it.
        if rows.has_dependants(key.model, pk):
            raise ValidationError(
                _("Each has their own %(thing)s, and the two cannot be joined."),
                params={"thing": key.model._meta.verbose_name},
            )
        row.delete()


def _updates(found: models.QuerySet, key: models.ForeignKey, player: Player) -> bool:
    try:
        with transaction.atomic():
            found.update(**{key.name: player})
    except IntegrityError:
        return False
    return True


def _mentions(player: Player) -> list[LogEntry]:
    holds_id = Q()
    for key in LOGGED_PLAYERS:
        holds_id |= Q(**{f"changes__{key}__0": player.pk}) | Q(**{f"changes__{key}__1": player.pk})
    return list(LogEntry.objects.filter(holds_id))


def _rewrite(mentions: list[LogEntry], kept: Player, merged: Player) -> None:
    for entry in mentions:
        for key in entry.changes.keys() & LOGGED_PLAYERS:
            entry.changes[key] = [kept.pk if pk == merged.pk else pk for pk in entry.changes[key]]
        entry.save(update_fields=["changes"])
