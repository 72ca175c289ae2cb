from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .editing import EditForm
from .kinds import DEFAULT_KIND, KINDS
from .models import Pool
from .rules import create_pool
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
            *("public", "hide_ratings", "private_newcomers", "members_report", "archived"),
        ]
        help_texts = {
            "slug": _("Changing it breaks links that people have saved."),
            "first_side": _(
                "What the two sides are called. “White”, “Black”, “Home” and “Away”, typed in "
                "English, are shown in each reader's language."
            ),
        }

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        others = Pool.objects.filter(is_demo=False, archived=False).exclude(pk=self.instance.pk)
        if "name" in self.changed_data and others.filter(name__iexact=name).exists():
            raise forms.ValidationError(_("Another pool has this name."))
        return name


def _described(title: Any, suits: Any) -> str:
    return format_html("{}<small>{}</small>", title, suits)


def _kinds() -> list[tuple[str, str]]:
    return [(key, _described(kind.title, kind.suits)) for key, kind in KINDS.items()]


def _presets() -> list[tuple[str, str]]:
    presets = [(key, _described(words(s.title), words(s.suits))) for key, s in PRESETS.items()]
    return [("", gettext("The usual one for this kind of pool")), *presets]


class KindForm(forms.Form):
    """The part of a form that starts a pool, as pools/kind_fields.html shows it."""

    kind = forms.ChoiceField(
        label=_("Who is it for?"),
        choices=_kinds,
        initial=DEFAULT_KIND,
        required=False,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        label=_("Rating system"),
        choices=_presets,
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )

    def create(self, name: str, description: str = "") -> Pool:
        kind = KINDS[self.cleaned_data["kind"] or DEFAULT_KIND]
        pool = kind.new_pool(name=name, slug=free_slug(name), description=description)
        return create_pool(pool, PRESETS[self.cleaned_data["preset"] or kind.preset]())


class NewPoolForm(KindForm, PoolForm):
    class Meta(PoolForm.Meta):
        fields = ["name", "description"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs.update(autofocus=True, placeholder=gettext("Blitz"))
