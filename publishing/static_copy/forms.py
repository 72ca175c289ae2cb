import re
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator, URLValidator
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext_lazy as _

from pools import secret_files
from pools.editing import EditForm

from .models import Publication
from .publisher import SECRET, keep_password, password_for

# A name or an IP address.
HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*", re.ASCII)
ONE_LINE = RegexValidator(r"[\x00-\x1f]", _("This must be on one line."), inverse_match=True)


def folder_address(address: str) -> str:
    """Ending in a slash, so that a file's path can follow."""
    URLValidator(["http", "https"])(address)
    parts = urlsplit(address)
    if "?" in address or "#" in address or "@" in parts.netloc:
        raise ValidationError(
            _("Give the folder's plain address, such as https://example.org/ratings/.")
        )
    return iri_to_uri(address.removesuffix("index.html").rstrip("/")) + "/"


class WebSpaceForm(EditForm, forms.ModelForm):
    # As text, or the browser would refuse www.example.org before it could be given its https.
    address = Publication._meta.get_field("address").formfield(
        assume_scheme="https", widget=forms.TextInput({"inputmode": "url"})
    )
    # No page holds a field with "password" in its name: see `sending.held_fields`.
    server_password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        max_length=200,
        validators=[ONE_LINE],
        help_text=_("It stays on this computer, and is in no backup. Empty keeps the saved one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    old_site_is_gone = forms.BooleanField(
        label=_("The old copy is deleted, or these details lead to the same folder"),
        required=False,
        widget=forms.HiddenInput,
    )
    field_order = ["address", "protocol", "host", "port", "username", "server_password", "folder"]

    class Meta:
        model = Publication
        fields = ["address", "protocol", "host", "port", "username", "folder"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, instance=Publication.current())
        self.before = Publication.current()
        for name in ("username", "folder"):
            self.fields[name].validators.append(ONE_LINE)
        self.fields["username"].widget.attrs["autocomplete"] = "off"

    def clean_address(self) -> str:
        return (address := self.cleaned_data["address"]) and folder_address(address)

    def clean_protocol(self) -> str:
        if (protocol := self.cleaned_data["protocol"]) == "sftp" and not find_spec("paramiko"):
            raise ValidationError(_("SFTP is not available on this computer. Use FTPS or the zip."))
        return protocol

    def clean_host(self) -> str:
        host = self.cleaned_data["host"].lower()
        if host and not HOST.fullmatch(host):
            raise ValidationError(_("Give the server's name alone, such as ftp.example.org."))
        return host

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if self.errors:
            return
        if self._leaves_a_site_behind():
            self.fields["old_site_is_gone"].widget = forms.CheckboxInput()
            if not given["old_site_is_gone"]:
                problem = _(
                    "Nothing is saved yet. A copy left behind would keep the name of anyone who "
                    "becomes private."
                )
                self.add_error("old_site_is_gone", problem)
        if not given["host"]:
            return
        wanted = Publication(**{name: given[name] for name in self.Meta.fields})
        if not given["username"]:
            self.add_error("username", _("An upload needs a user name."))
        elif not (given["server_password"] or password_for(wanted)):
            self.add_error("server_password", _("Enter the password for this server and user."))

    def _leaves_a_site_behind(self) -> bool:
        old, new = self.before, self.cleaned_data
        moves = (new["host"], new["username"]) != (old.host, old.username)
        return moves and bool(old.host and old.shown)

    def save(self, commit: bool = True) -> Publication:
        new, old = self.instance, self.before
        if (new.host, new.port) != (old.host, old.port):
            new.host_key = ""
        if (new.account, new.folder, new.address) != (old.account, old.folder, old.address):
            new.made_from = ""
        if self._leaves_a_site_behind():
            new.former_folders = []
        elif old.host and old.shown and new.folder != old.folder:
            new.former_folders = [*old.former_folders, old.folder]
        if not new.host:
            secret_files.forget(SECRET)
        elif password := self.cleaned_data["server_password"]:
            keep_password(new, password)
        return super().save(commit)
