"""Saving the people of a plan."""

from typing import Any

from games import ledger
from games.models import Game, Reason
from players.models import Player, PrivateNames, Spelling
from pools.models import Membership

from .models import Edit, Import, ImportedName, digest
from .people import Name
from .plans import Plan


def enrol_people(plan: Plan, source: Import) -> None:
    """Afterwards each of the plan's people has a saved `player`, who is in the pool."""
    memberships = {membership.player_id: membership for membership in plan.pool.memberships.all()}
    members = set(memberships)
    created = new_players(plan)
    Player.objects.bulk_create(created.values())
    for name, player in created.items():
        name.player = player
    for name, details in plan.people.items():
        if (player := player_of(name)).pk not in memberships:
            memberships[player.pk] = Membership(pool=plan.pool, player=player, **details.opening)
            ledger.touch_player(plan.pool.pk, player.pk)
    Membership.objects.bulk_create(
        membership for pk, membership in memberships.items() if pk not in members
    )

    edits = []
    for name, details in plan.people.items():
        player = player_of(name)
        for row, values, is_new in (
            (player, details.person, name in created),
            (memberships[player.pk], details.opening, player.pk not in members),
        ):
            had = {key: [new, new] for key, new in details.repeated.items() if key in vars(row)}
            changes = _from_defaults(row, values) if is_new else change(row, values)
            if changes := had | changes:
                edits.append(
                    Edit(source=source, changes=changes, **{str(row._meta.model_name): row})
                )
    Edit.objects.bulk_create(edits)
    _remember(plan, source, {player.pk for player in created.values()}, members)


def new_players(plan: Plan) -> dict[Name, Player]:
    """Those whom the site does not have yet, unsaved."""
    private, created = PrivateNames(), {}
    for name, details in plan.people.items():
        if name.player is None:
            created[name] = player = Player(name=name.text, **details.person)
            if name.is_guest:
                player.guest = player.private = True
            player.fill_keys()
            plan.pool.protect(player)
            private.protect(player)
    return created


def player_of(name: Name) -> Player:
    player = name.meant.player
    assert player is not None, "enrol_people comes first"
    return player


def change(row: Game | Player | Membership, values: dict[str, Any]) -> dict[str, list[Any]]:
    """Change a row that was there before, and return what an undo needs."""
    changes = {key: [getattr(row, key), new] for key, new in values.items()}
    if changes:
        vars(row).update(values)
        row.change_reason = Reason.IMPORTED
        row.save()
    return changes


def _from_defaults(row: Player | Membership, values: dict[str, Any]) -> dict[str, list[Any]]:
    defaults = {field.name: field.get_default() for field in row._meta.fields} if values else {}
    return {key: [defaults[key], new] for key, new in values.items()}


def _remember(plan: Plan, source: Import, created: set[int], members: set[int]) -> None:
    in_pool = members | {player_of(name).pk for name in plan.people}
    known = set(Spelling.objects.values_list("player", "key"))
    remembered = []
    for name in plan.names:
        if name.who not in in_pool:
            continue
        player = player_of(name)
        if name.meant.is_erased:
            # Nothing of the name, but an undo must know whom the import brought.
            if player.pk not in members:
                remembered.append(ImportedName(source=source, player=player, enrolled=True))
            continue
        for key in name.name_keys:
            spelling = None
            if key != player.name_key and (player.pk, key) not in known:
                spelling = Spelling.objects.create(player=player, key=key)
                known.add((player.pk, key))
            remembered.append(
                ImportedName(
                    source=source,
                    player=player,
                    name_digest=digest(key),
                    id_digest=name.id_digest,
                    created=player.pk in created,
                    enrolled=player.pk not in members,
                    spelling=spelling,
                )
            )
    ImportedName.objects.bulk_create(remembered)
