"""Accounts, clubs, members, players and one-time links."""

from club.members.models.accounts import ApiToken, LoginAttempt, User
from club.members.models.clubs import Club, Member
from club.members.models.links import Link, Purpose
from club.members.models.players import Alias, FormerName, Merge, Player

__all__ = [
    "Alias",
    "ApiToken",
    "Club",
    "FormerName",
    "Link",
    "LoginAttempt",
    "Member",
    "Merge",
    "Player",
    "Purpose",
    "User",
]
