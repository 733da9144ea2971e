from collections import defaultdict
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from club.common.caller import Caller
from club.common.errors import NotFound
from club.common.owned import M, one_of
from club.common.roles import Role
from club.common.text import NAMELESS, name_key, storable
from club.members.models import Alias, Club, Link, Member, Merge, Player, User
from poker.formats.pokernow.draft import SITE as POKERNOW
from poker.formats.pokerstars.header import GGPOKER, POKERSTARS

_KNOWN_SITES = (GGPOKER, POKERNOW, POKERSTARS)


def get_club(caller: Caller, slug: str) -> Club:
    club = Club.objects.visible_to(caller).filter(slug=slug).first()
    if club is None:
        raise NotFound("There is no such club, or you are not a member of it.")
    return club


def get_manager(caller: Caller, slug: str) -> Member:
    """The user as a manager of the club at this address; NotFound or Forbidden otherwise."""
    return caller.require(Role.MANAGER, get_club(caller, slug))


def first_manager(club: Club) -> Member | None:
    return club.members.active().filter(role=Role.MANAGER).order_by("joined_at").first()


def roster(club: Club | UUID) -> dict[UUID, Player]:
    """Every player id of the club, merged ones too, to the player it now stands for."""
    players = {player.pk: player for player in Player.objects.filter(club=club)}
    return {pk: players[player.current_id] for pk, player in players.items()}


def ids_of(player: Player) -> list[UUID]:
    """Every id under which this person's hands and results may be stored."""
    same = Q(pk=player.current_id) | Q(merged_into=player.current_id)
    return list(Player.objects.filter(same).values_list("pk", flat=True))


def current_player_id(path: str = "player") -> Coalesce:
    """An expression to group rows by person, whatever was merged."""
    return Coalesce(f"{path}__merged_into", path)


def find_user(username: str) -> User | None:
    return User.objects.filter(login_key=name_key(storable(username))).first()


def own_memberships(user: User) -> QuerySet[Member]:
    return user.memberships.active().select_related("club", "player").order_by("club__name")


def members_of(club: Club) -> QuerySet[Member]:
    return club.members.active().select_related("user__reset_by", "player")


def invites_of(club: Club) -> QuerySet[Link]:
    return club.invites.live().select_related("player", "made_by__user")


def merges_of(club: Club) -> QuerySet[Merge]:
    return club.merges.select_related("player", "into", "made_by__user")


def aliases_of(player: Player) -> QuerySet[Alias]:
    """With those of the players who were merged into this one."""
    return Alias.objects.filter(player__in=ids_of(player))


def site_names(club: Club) -> list[str]:
    """The sites that an alias may be for, spelled as the readers spell them."""
    used = club.aliases.exclude(site=NAMELESS).values_list("site", flat=True).distinct()
    return sorted({*used, *_KNOWN_SITES})


def other_names(club: Club) -> dict[UUID, list[str]]:
    """For each current player, what else they have been called: on a site, or before a merge."""
    merged = club.players.exclude(merged_into=None).values_list("merged_into", "name")
    aliases = club.aliases.exclude(name=Coalesce("player__merged_into__name", "player__name"))
    names = defaultdict(list)
    for pk, name in sorted({*merged, *aliases.values_list(current_player_id(), "name")}):
        names[pk].append(name)
    return names


def get_player(caller: Caller, player_id: UUID, *, club: Club | None = None) -> Player:
    return _one(Player.objects.visible_to(caller), player_id, club, "player")


def get_member(caller: Caller, member_id: UUID, *, club: Club | None = None) -> Member:
    return _one(Member.objects.visible_to(caller).active(), member_id, club, "member")


def get_alias(caller: Caller, alias_id: UUID, *, club: Club | None = None) -> Alias:
    return _one(Alias.objects.in_clubs_of(caller), alias_id, club, "alias")


def get_merge(caller: Caller, merge_id: UUID, *, club: Club | None = None) -> Merge:
    return _one(Merge.objects.in_clubs_of(caller), merge_id, club, "merge")


def get_invite(caller: Caller, invite_id: UUID, *, club: Club | None = None) -> Link:
    return _one(Link.objects.visible_to(caller), invite_id, club, "invitation")


def _one(rows: QuerySet[M], pk: UUID, club: Club | None, what: str) -> M:
    return one_of((rows.filter(club=club) if club else rows).select_related("club"), what, pk=pk)
