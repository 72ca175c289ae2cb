from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .editing import EditForm
from .models import DEFAULT_PRESET, Pool
from .systems import PRESETS
from .templatetags.figures import words


def free_slug(name: str) -> str:
    stem = slugify(name)[:40].strip("-") or "pool"
    taken = set(Pool.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = [stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))]
    return next(slug for slug in candidates if slug not in taken)


class PoolForm(EditForm, forms.ModelForm):
    class Meta:
        model = Pool
        fields = [
            *("name", "description", "slug", "first_side", "second_side", "draws", "scores"),
            *("public", "hide_ratings", "members_report", "archived"),
        ]
        help_texts = {
            "slug": _("Changing it breaks links that people have saved."),
            "first_side": _("What the two sides are called: White and Black, or Home and Away."),
        }

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        others = Pool.objects.filter(is_demo=False, archived=False).exclude(pk=self.instance.pk)
        if "name" in self.changed_data and others.filter(name__iexact=name).exists():
            raise forms.ValidationError(_("Another pool has this name."))
        return name


class NewPoolForm(PoolForm):
    preset = forms.ChoiceField(
        label=_("Rating system"),
        initial=DEFAULT_PRESET,
        widget=forms.RadioSelect,
        help_text=_("You can change the system, or any of its numbers, at any time."),
    )

    class Meta(PoolForm.Meta):
        fields = ["name", "description", "first_side", "second_side", "draws", "scores", "public"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs.update(autofocus=True, placeholder=gettext("Blitz"))
        self.fields["preset"].choices = [  # type: ignore[attr-defined]
            (key, format_html("{}<small>{}</small>", words(system.title), words(system.suits)))
            for key, system in PRESETS.items()
        ]

    def clean_name(self) -> str:
        self.instance.slug = free_slug(self.cleaned_data["name"])
        return super().clean_name()
