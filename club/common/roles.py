"""The roles that a member of a club can have."""

from django.db import models


class Role(models.TextChoices):
    """Each role may do all that the ones before it may."""

    MEMBER = "member"
    SCOREKEEPER = "scorekeeper"
    MANAGER = "manager"
