"""A change is refused by raising ValidationError. These show the reason, and go on after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest


@contextmanager
def refusal_on(form: forms.BaseForm) -> Iterator[None]:
    """As the form's error, which keeps what was typed."""
    try:
        yield
    except ValidationError as refusal:
        form.add_error(None, refusal.messages)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """For a button that has no form of its own to show an error in."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
