from pathlib import Path
from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.utils.translation import gettext_lazy as _

from games.reading.limits import MEGABYTE
from pools.access import Request

from . import uploads
from .archive import BackupError


class BackupUploadForm(forms.Form):
    file = forms.FileField(label=_("Backup file"))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["file"].help_text = _(
            "Its name ends in .backup. At most %(size)d MB, and %(unpacked)d MB unpacked."
        ) % {
            "size": uploads.MAX_BYTES // MEGABYTE,
            "unpacked": uploads.MAX_UNPACKED_BYTES // MEGABYTE,
        }
        self.most_bytes, self.too_large = uploads.MAX_BYTES, uploads.too_large()

    def clean_file(self) -> Path:
        file = self.cleaned_data["file"]
        try:
            return uploads.keep_upload(file, file.size)
        except BackupError as error:
            raise forms.ValidationError(str(error)) from error


class OwnPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: Request) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> None:
        # As signing in does, so that wrong guesses count towards the same limit.
        username, password = self.request.user.get_username(), self.cleaned_data["password"]
        if not authenticate(self.request, username=username, password=password):
            raise forms.ValidationError(_("That is not your password."))
