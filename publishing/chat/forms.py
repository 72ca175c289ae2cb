from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from pools.editing import EditForm
from pools.models import Pool

from . import service
from .models import PostingChoice, Posts, posts_of


class ChatAddressForm(forms.Form):
    # No page holds a field with "password" in its name: see `sending.held_fields`.
    chat_password = forms.CharField(
        label=_("The chat's address"),
        max_length=1000,
        help_text=_("It works as a password, so it is never shown again, and is in no backup."),
        # As text, or the browser would offer the admin's own password.
        widget=forms.PasswordInput({"type": "text", "autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_chat_password(self) -> str:
        service.name_of(address := self.cleaned_data["chat_password"])
        return address


class PostingForm(EditForm, forms.Form):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.pools = {f"pool-{pool.pk}": pool for pool in Pool.objects.filter(archived=False)}
        choices = list(PostingChoice.objects.all())
        warning = _("Members only: everyone in the chat would see its names and results.")
        for key, pool in self.pools.items():
            self.fields[key] = forms.ChoiceField(
                # A label is taken for HTML.
                label=escape(pool.name),
                choices=Posts.choices,
                initial=posts_of(pool, choices),
                help_text="" if pool.public else warning,
            )

    def also_shown(self) -> object:
        return [pool.public for pool in self.pools.values()]

    def save(self) -> None:
        for key, pool in self.pools.items():
            choice = {"posts": self.cleaned_data[key], "for_members_only": not pool.public}
            PostingChoice.objects.update_or_create(choice, pool=pool)
