from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from pools.editing import EditForm
from pools.models import Club, Pool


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
        fields = ["name", "time_zone"]


class ClubSettingsForm(ClubForm):
    class Meta(ClubForm.Meta):
        fields = [*ClubForm.Meta.fields, "city", "federation", "chief_arbiter"]


class StartForm(forms.Form):
    pool = forms.CharField(
        label=_("First pool"),
        required=False,
        max_length=80,
        initial=_("Club ladder"),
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
