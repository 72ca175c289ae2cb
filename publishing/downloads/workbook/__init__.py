"""A pool as an xlsx workbook. Under the Elo presets, its formulas work out every rating."""

from .book import MOST_ROWS, has_formulas, write_ratings, write_workbook

__all__ = ["MOST_ROWS", "has_formulas", "write_ratings", "write_workbook"]
