"""Forms that show what is stored, which somebody else may change while they are open."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.choices import flatten_choices
from django.utils.translation import gettext as _

SHOWN = "shown"
BESIDES = ""


class EditForm(forms.BaseForm):
    """Sends back what it showed, and is refused if that has changed.

    It then keeps what was typed, and takes the other person's values for whatever was left alone.
    """

    # Whether what is typed in it decides which other fields it has.
    fields_vary = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Two on one page share the name, so that neither needs a prefix.
        self.fields[SHOWN] = _ShownField(initial=self._shown)

    def also_shown(self) -> object:
        """Anything on the page, outside the fields, that the user is relying on."""
        return None

    def full_clean(self) -> None:
        if not self.is_bound:
            return super().full_clean()
        # Before cleaning, which puts what was typed into a model form's instance.
        shown = self._shown()
        then, now = self._sent_back(), json.loads(shown)[type(self).__name__]
        super().full_clean()
        self.fields[SHOWN].bound_data = lambda data, initial: shown  # type: ignore[method-assign]
        if then is not None and self.fields_vary:
            then = {name: then.get(name, value) for name, value in now.items()}
        if then is not None and then != now:
            self._refuse(then, now)
        return None

    def _shown(self) -> str:
        values = {
            name: field.prepare_value(self[name].initial)
            for name, field in self.fields.items()
            if name != SHOWN and not (field.disabled or isinstance(field, forms.MultiValueField))
        }
        instance = getattr(self, "instance", None)
        # A new row's values are only suggestions, such as today's date.
        values = {} if instance and instance._state.adding else values
        return json.dumps({type(self).__name__: values | {BESIDES: self.also_shown()}}, default=str)

    def _sent_back(self) -> dict[str, Any] | None:
        for text in self[SHOWN].data or ():
            with suppress(ValueError, TypeError, KeyError, RecursionError):
                return dict(json.loads(text)[type(self).__name__])
        return None

    def _refuse(self, then: dict[str, Any], now: dict[str, Any]) -> None:
        stale = _("This has changed since you opened it, so nothing was saved. Check it once more.")
        self.add_error(None, ValidationError(stale, code="stale"))
        for name in then.keys() & now.keys() - {BESIDES}:
            if then[name] == now[name]:
                continue
            field = self.fields[name]
            self.errors.pop(name, None)
            if _was_typed_in(self[name], then[name]):
                theirs = _in_words(field, now[name])
                self.add_error(name, _("Meanwhile, this was changed to “%s”.") % theirs)
            else:
                field.bound_data = lambda data, initial: initial  # type: ignore[method-assign]
                self.add_error(name, _("This is new since you opened the page."))


class _ShownField(forms.Field):
    class Input(forms.HiddenInput):
        def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
            return data.getlist(name)

        def build_attrs(self, base_attrs: Any, extra_attrs: Any = None) -> dict[str, Any]:
            """No id, which a second on the page would repeat."""
            return {}

    def __init__(self, initial: Any) -> None:
        super().__init__(initial=initial, required=False, widget=self.Input)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


def _was_typed_in(field: forms.BoundField, old: Any) -> bool:
    try:
        return field.field.has_changed(field.field.to_python(old), field.data)
    except (ValidationError, TypeError, ValueError, AttributeError):
        return True


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    choices: Any = flatten_choices(getattr(field, "choices", ()))
    labels = {str(key): label for key, label in choices}
    return _("none") if value in (None, "") else str(labels.get(str(value), value))
