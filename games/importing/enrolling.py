"""Saving the people of a plan."""

from typing import Any

from django.utils.translation import gettext as _

from games import ledger
from games.models import Game
from players.models import Player, PrivateNames, Spelling
from pools.models import Membership

from .models import Edit, Import, ImportedName, digest
from .people import Name
from .plans import Plan


def enrol_people(plan: Plan, source: Import) -> None:
    """Afterwards each of the plan's people has a saved `player`, who is in the pool."""
    places = {place.player_id: place for place in plan.pool.memberships.all()}
    created = new_players(plan)
    for name, details in plan.people.items():
        if name.player:
            edit(source, name.player, details.person)
    Player.objects.bulk_create(created.values())
    for name, player in created.items():
        name.player = player

    joining = []
    for name, details in plan.people.items():
        player = player_of(name)
        if player.pk in places:
            edit(source, places[player.pk], details.opening)
        else:
            joining.append(Membership(pool=plan.pool, player=player, **details.opening))
            ledger.touch_player(plan.pool.pk, player.pk)
    Membership.objects.bulk_create(joining)
    _remember(plan, source, {player.pk for player in created.values()}, set(places))


def new_players(plan: Plan) -> dict[Name, Player]:
    """Those whom the site does not have yet, unsaved."""
    private, created = PrivateNames(), {}
    for name, details in plan.people.items():
        if name.player is None:
            created[name] = player = Player(name=name.text, **details.person)
            player.fill_keys()
            private.protect(player)
    return created


def player_of(name: Name) -> Player:
    player = name.meant.player
    assert player is not None, "enrol_people comes first"
    return player


def edit(source: Import, row: Game | Player | Membership, values: dict[str, Any]) -> None:
    """Change a row that was there before, keeping what an undo needs."""
    if not values:
        return
    changes = {key: [getattr(row, key), new] for key, new in values.items()}
    for key, value in values.items():
        setattr(row, key, value)
    row.change_reason = _("From an imported file.")
    row.save()
    Edit.objects.create(source=source, changes=changes, **{str(row._meta.model_name): row})


def _remember(plan: Plan, source: Import, created: set[int], members: set[int]) -> None:
    in_pool = members | {player_of(name).pk for name in plan.people}
    known = set(Spelling.objects.values_list("player", "key"))
    remembered = []
    for name in plan.names:
        if name.who not in in_pool or name.meant.is_erased:
            continue
        player = player_of(name)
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
