"""Results sheets in, as CSV or xlsx however they were saved, and tables out."""

from poker.sheets.base import Choices, Question, Sheet, SheetError, SheetEvent, SheetResult
from poker.sheets.reading import read_sheet

__all__ = ["Choices", "Question", "Sheet", "SheetError", "SheetEvent", "SheetResult", "read_sheet"]
