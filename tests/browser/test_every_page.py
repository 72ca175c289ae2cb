"""axe finds nothing, nothing overflows and no script fails, on any page."""

import pytest
from django.urls import reverse

from tests.world import World, patterns


@pytest.mark.parametrize(
    "screen", [{"phone": False}, {"phone": True, "color_scheme": "dark"}], ids=["laptop", "phone"]
)
def test_every_page(open_page, check_page, check_narrow, settings, tmp_path, screen):
    settings.DATA_DIR = tmp_path
    world = World()
    waiting = {name: world.address(name, "admin") for name in patterns()}
    for other in (world.round_robin, world.night):
        for name in ("pairings", "standings", "crosstable", "projector"):
            waiting[other.kind, name] = world.address(name, tournament_id=other.pk)
    waiting["error"] = reverse("home") + "nowhere/"

    for role in ("member", "admin"):
        client, page = world.client(role), open_page(world.users[role], **screen)
        for name, address in list(waiting.items()):
            answer = client.get(address)
            if "html" in answer["Content-Type"] and (answer.status_code == 200 or name == "error"):
                page.goto(waiting.pop(name))
                check_page(page)
                if screen["phone"]:
                    check_narrow(page)
    assert not {"leaderboard", "enter", "me", "rules", "report_result"} & set(waiting)
