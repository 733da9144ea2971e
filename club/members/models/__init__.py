from club.members.models.accounts import ApiToken, User
from club.members.models.clubs import Club, Member, Role
from club.members.models.players import Alias, Merge, Player

__all__ = ["Alias", "ApiToken", "Club", "Member", "Merge", "Player", "Role", "User"]
