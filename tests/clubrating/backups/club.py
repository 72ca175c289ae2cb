"""A club with something of everything, and all that can be read back from it."""

import json

from django.apps import apps
from django.contrib.auth.models import Permission

from games import changelog
from games.identity.merging import merge
from games.models import Adjustment, Event, RatingChange, Standing, Submission
from pools.models import Club
from seasons.closing import close_season
from tests import build
from tests.tournaments import events

NOT_KEPT = {"sessions.Session", "clubrating.Link", "clubrating.LastRestore", "importing.Draft"}


def fill():
    Club.objects.create(
        name="Échiquier 棋", time_zone="America/Los_Angeles", logo=bytes(range(256))
    )
    ladder, blitz = build.pool(), build.pool("blitz", "glicko2", public=False)
    build.account("ada", admin=True)
    olive = build.account("olive", organizes=[blitz], plays=build.player("Réti, Richard"))
    olive.user_permissions.add(Permission.objects.get(codename="view_game"))
    build.member(blitz, build.player("Tab\\N\tby", birth_year=2015), rating=1612.3456789012345)
    with changelog.acting_as(olive):
        for pool in ladder, blitz:
            event = Event.objects.create(pool=pool, name='The "Open"\n\\N')
            sent = Submission.objects.create(pool=pool)
            build.game(pool, "Ann", "1-0", "Réti, Richard", event=event, submission=sent)
            game = build.game(pool, "Bob", "1-0", "Ann")
            game.result, game.change_reason = "0-1", "½ wrong"
            game.save()
            Adjustment.objects.create(
                pool=pool, player=game.white, day=build.DAY, points=-5, reason="late"
            )
    events.finish_round(events.begin(ladder, [build.member(ladder, name) for name in "CDE"]))
    merge(build.player("Ann"), build.game(ladder, "Anne", "1-0", "Bob").white)
    close_season(ladder.seasons.create(name="Spring", starts_on=build.DAY, ends_on=build.DAY))


def contents():
    """Every row of every model as Django reads it; ratings without their ids, which are new."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.label not in NOT_KEPT:
            rows = list(model._base_manager.values())
            if model in (RatingChange, Standing):
                rows = [{**row, "id": None} for row in rows]
            lines = (json.dumps(row, default=str, sort_keys=True) for row in rows)
            found[model._meta.label] = sorted(lines)
    return found
