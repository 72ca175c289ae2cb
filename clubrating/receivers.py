"""A link dies with the role or the password that it could bring back, however that ends."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.db.models.signals import m2m_changed, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from clubrating.backups.folder import backups_holding
from games import news
from pools.models import Pool
from tournaments.room import passes

from . import hall
from .models import Link

Purpose = Link.Purpose

news.seeking_copies.connect(backups_holding)


@receiver(pre_save, sender=User)
def account_changing(instance: User, **kwargs: Any) -> None:
    if (was := User.objects.filter(pk=instance.pk).first()) is None:
        return
    if was.password != instance.password:
        instance.links.all().delete()
    closing = was.is_active and not instance.is_active
    # Nobody knows who holds an invitation, so every one to the role goes.
    if was.is_superuser and (closing or not instance.is_superuser):
        Link.objects.filter(Q(purpose=Purpose.ADMIN) | Q(made_by=instance)).delete()
    if closing:
        theirs = Q(pool__in=instance.organized_pools.all()) | Q(user=instance) | Q(made_by=instance)
        Link.objects.filter(theirs).delete()


@receiver(m2m_changed, sender=Pool.organizers.through)
def organizer_removed(
    instance: Any, action: str, reverse: bool, pk_set: set[int], **kwargs: Any
) -> None:
    if action == "post_remove" and pk_set:
        pools, users = (pk_set, [instance.pk]) if reverse else ([instance.pk], pk_set)
        their_claims = Q(made_by__in=users, player__memberships__pool__in=pools)
        Link.objects.filter(Q(pool__in=pools) | their_claims).delete()


@receiver(user_logged_out)
def phone_signed_out(request: HttpRequest, **kwargs: Any) -> None:
    if pass_ := hall.lent_by(request):
        passes.end(pass_)
