"""The routes for takeout and anonymising, and what the API itself stores that is personal."""

from api.models import KeptAnswer
from club.common.personal import Columns, declare

declare({KeptAnswer: Columns(impersonal=["key", "request_digest"])})
