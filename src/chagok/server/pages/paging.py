"""Cutting a long list into pages."""

from math import ceil
from typing import Any, NamedTuple

Data = dict[str, Any]  # a JSON object. docs/api.md lists the keys of each
MAX_PAGE, MAX_SIZE = 1_000_000, 100
USUAL_SIZE, MATCHES_SIZE = 50, 20  # rows on a page


class Paging(NamedTuple):
    page: int = 1
    size: int = USUAL_SIZE

    @property
    def skip(self) -> int:
        """The rows on earlier pages."""
        return (self.page - 1) * self.size

    def of(self, total: int) -> Data:
        """The keys that every paged object has. An empty list has one page."""
        return {"page": self.page, "pages": max(1, ceil(total / self.size)), "total": total}
