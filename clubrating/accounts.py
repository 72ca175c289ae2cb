"""Giving and taking away roles."""

from django.contrib.auth.models import User

from games import changelog
from pools.models import Pool
from pools.systems.words import say

from .models import Link


def make_admin(user: User, is_admin: bool = True) -> User:
    user.is_superuser = user.is_staff = is_admin
    user.save()
    return user


def add_organizer(pool: Pool, user: User) -> None:
    pool.organizers.add(user)
    changelog.record(pool, say("{account} became an organizer", account=user.username))


def remove_organizer(pool: Pool, user: User) -> None:
    pool.organizers.remove(user)
    changelog.record(pool, say("{account} is no longer an organizer", account=user.username))


def accept(link: Link, user: User) -> None:
    """Use up an invitation."""
    link.delete()
    with changelog.acting_as(user):
        if link.purpose in (Link.Purpose.ADMIN, Link.Purpose.TAKE_OVER):
            make_admin(user)
        elif link.purpose == Link.Purpose.ORGANIZE and link.pool:
            add_organizer(link.pool, user)
        elif link.purpose == Link.Purpose.CLAIM and link.player:
            link.player.user = user
            link.player.save(update_fields=["user"])
