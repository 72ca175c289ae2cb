from collections.abc import Iterable
from typing import Any, Self

import django_tables2 as tables
from django.utils.html import format_html_join
from django_tables2 import RequestConfig

from .access import Request
from .models import Pool


def styled(classes: str) -> dict[str, Any]:
    """A column's `attrs`. "number" aligns figures; "wide" leaves the column out on a phone."""
    return {"cell": {"class": classes}}


def most_first(title: Any, style: str, *order: str) -> tables.Column:
    """A column of figures, in which the first click brings the highest to the top."""
    return tables.Column(
        title, order_by=order, initial_sort_descending=True, empty_values=(), attrs=styled(style)
    )


class PoolTable(tables.Table):
    """A sorted, paged table of one pool's rows, as the request's viewer may see them."""

    rows_per_page = 50

    def __init__(self, data: Any, request: Request, pool: Pool, **kwargs: Any) -> None:
        self.pool = pool
        self.viewer = request.viewer
        super().__init__(data, **kwargs)
        self.request = request

    def paged(self) -> Self:
        RequestConfig(self.request, paginate=False).configure(self)
        # Not through RequestConfig, which lets an address ask for a page of any length.
        self.paginate(per_page=self.rows_per_page)
        self.page = self.paginator.get_page(self.request.GET.get(self.prefixed_page_field))
        self.load([row.record for row in self.page.object_list])
        return self

    def load(self, records: list[Any]) -> None:
        """Fetch, in one go, whatever else this page's rows need."""

    def body(self) -> str:
        """The rows. A template would work out each column's attributes again for every cell."""
        columns = [(column.name, column.attrs["td"].as_html()) for column in self.columns]
        rows = (
            format_html_join(
                "", "<td {}>{}</td>", ((at, row.get_cell(name)) for name, at in columns)
            )
            for row in self.page.object_list
        )
        return format_html_join("\n", "<tr>{}</tr>", zip(rows, strict=True))

    def page_numbers(self) -> Iterable[int | str]:
        return self.paginator.get_elided_page_range(self.page.number, on_each_side=1, on_ends=1)
