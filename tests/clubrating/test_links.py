"""A one-time link ends with the role or the password that it could bring back."""

import pytest
from django.test import Client
from django.urls import reverse

from clubrating.models import Link
from tests import build

ACCOUNT = {"username": "new", "password1": "rook lifts to h3", "password2": "rook lifts to h3"}


def works(link):
    return Client().get(link.path).status_code == 200


@pytest.mark.parametrize("how", ["removed", "removed in the admin", "closed"])
def test_an_organizers_spare_links(pool, organizer, as_admin, how):
    spare = Link.issue("organize", pool=pool)
    claim = Link.issue("claim", organizer, player=build.member(pool, "Ann"))
    elsewhere = Link.issue("organize", pool=build.pool("other"))

    if how == "removed":
        as_admin.post(reverse("organizers", args=[pool.slug]), {"remove": organizer.pk})
    elif how == "closed":
        as_admin.post(reverse("change_account", args=[organizer.pk]), {"action": "close"})
    else:
        form = {"name": "Ladder", "slug": "ladder", "first_side": "White", "second_side": "Black"}
        as_admin.post(reverse("admin:pools_pool_change", args=[pool.pk]), form)

    assert [works(link) for link in (spare, claim, elsewhere)] == [False, False, True]


def test_an_admins_spare_links(organizer, as_admin):
    other = build.account("other", admin=True)
    links = [Link.issue("admin"), Link.issue("reset", other, user=organizer)]
    as_admin.post(reverse("change_account", args=[other.pk]), {"action": "demote"})
    assert not any(map(works, links))


def test_a_password_link_ends_with_the_password(organizer, as_organizer):
    link, new = Link.issue("reset", user=organizer), "rook lifts to h3"
    form = {"old_password": build.PASSWORD, "new_password1": new, "new_password2": new}
    as_organizer.post(reverse("change_password"), form)
    assert not works(link)


def test_an_organizer_sees_and_withdraws_only_their_players_links(pool, as_organizer):
    own = Link.issue("claim", player=build.member(pool, "Ann"))
    others = [Link.issue("admin"), Link.issue("claim", player=build.member(build.pool("b"), "Bob"))]
    page = build.text(as_organizer.get(reverse("open_links")))
    assert ("invitation for Ann" in page, "Bob" in page, "admin" in page) == (True, False, False)

    for link in (own, *others):
        as_organizer.post(reverse("open_links"), {"withdraw": link.pk})

    assert [works(link) for link in (own, *others)] == [False, True, True]


def test_a_links_page_shows_it_to_its_maker_alone(as_admin, as_organizer):
    address = as_admin.post(reverse("invite_admin")).url
    assert build.link_on(as_admin.get(address)) == build.link_on(as_admin.get(address))
    assert as_organizer.get(address).status_code == 410


def test_going_back_to_an_accepted_invitation_is_no_failure(pool, as_visitor):
    path = Link.issue("organize", pool=pool).path
    as_visitor.post(path, ACCOUNT)
    assert as_visitor.get(path).url == "/"
