from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from pools.editing import EditForm
from pools.forms import KindForm
from pools.languages import languages
from pools.models import Club, Pool

from .look.pictures import logo_from


class AccountForm(UserCreationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("For signing in. No spaces.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""
        self.fields["password2"].label = _("Password again")


class ClubForm(EditForm, forms.ModelForm):
    class Meta:
        model = Club
        fields = ["name", "language", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["language"].required = False
        self.fields["language"].choices = languages()  # type: ignore[attr-defined]

    def clean_language(self) -> str:
        return self.cleaned_data["language"] or self.instance.language


class ClubSettingsForm(ClubForm):
    new_logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG, JPEG, WebP or GIF picture, which anyone can see. A square is best."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    field_order = ["name", "new_logo", "remove_logo", "colour"]

    class Meta(ClubForm.Meta):
        fields = [*ClubForm.Meta.fields, "colour", "city", "federation", "chief_arbiter"]
        widgets = {"colour": forms.ColorInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["colour"].required = False
        if not self.instance.logo_digest:
            del self.fields["remove_logo"]

    def also_shown(self) -> str:
        return self.instance.logo_digest

    def clean_colour(self) -> str:
        return self.cleaned_data["colour"].lower() or self.instance.colour

    def clean_new_logo(self) -> bytes:
        upload = self.cleaned_data["new_logo"]
        return logo_from(upload) if upload else b""

    def save(self, commit: bool = True) -> Club:
        if self.cleaned_data["new_logo"] or self.cleaned_data.get("remove_logo"):
            self.instance.set_logo(self.cleaned_data["new_logo"])
        return super().save(commit)


class StartForm(KindForm):
    pool = forms.CharField(
        label=_("First pool"),
        required=False,
        max_length=80,
        initial=_("Club games"),
        help_text=_("A pool is one rating list. You can add more later, or leave this empty."),
    )
    demo = forms.BooleanField(
        label=_("Add a demo club to look around in"),
        required=False,
        help_text=_("Made-up players and games, which you can remove in one step."),
    )


class OrganizerForm(forms.Form):
    account = forms.ModelChoiceField(User.objects.none(), label=_("Account"), empty_label="")

    def __init__(self, data: Any, pool: Pool) -> None:
        super().__init__(data)
        self.candidates = (
            User.objects.filter(is_active=True, is_superuser=False)
            .exclude(organized_pools=pool)
            .order_by("username")
        )
        self.fields["account"].queryset = self.candidates  # type: ignore[attr-defined]
