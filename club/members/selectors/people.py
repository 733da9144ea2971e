from collections import defaultdict
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from club.common.errors import Forbidden, NotFound
from club.common.owned import M, Viewer, one_of
from club.common.text import NAMELESS, name_key, storable
from club.members.models import Alias, Club, Link, Member, Merge, Player, Role, User
from poker.formats.pokernow.draft import SITE as POKERNOW
from poker.formats.pokerstars.header import GGPOKER, POKERSTARS

_KNOWN_SITES = (GGPOKER, POKERNOW, POKERSTARS)


def get_club(user: Viewer, slug: str) -> Club:
    club = Club.objects.visible_to(user).filter(slug=slug).first()
    if club is None:
        raise NotFound("There is no such club, or you are not a member of it.")
    return club


def membership(user: Viewer, club: Club | UUID) -> Member | None:
    if user is None or not user.is_authenticated:
        return None
    members = Member.objects.active().select_related("club", "user")
    return members.filter(user=user.pk, club=club).first()


def require_member(user: Viewer, club: Club | UUID, role: Role = Role.MEMBER) -> Member:
    """The user's membership of a club that they can see; Forbidden without the role."""
    return with_role(membership(user, club), role)


def with_role(member: Member | None, role: Role) -> Member:
    if member is None or not member.has_role(role):
        raise Forbidden(f"Only a {role} of the club can do this.", role=role.value)
    return member


def get_manager(user: Viewer, slug: str) -> Member:
    """The user as a manager of the club at this address; NotFound or Forbidden otherwise."""
    return require_member(user, get_club(user, slug), Role.MANAGER)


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


def get_player(user: Viewer, player_id: UUID, *, club: Club | None = None) -> Player:
    return _one(Player.objects.visible_to(user), player_id, club, "player")


def get_member(user: Viewer, member_id: UUID, *, club: Club | None = None) -> Member:
    return _one(Member.objects.visible_to(user).active(), member_id, club, "member")


def get_alias(user: Viewer, alias_id: UUID, *, club: Club | None = None) -> Alias:
    return _one(Alias.objects.in_clubs_of(user), alias_id, club, "alias")


def get_merge(user: Viewer, merge_id: UUID, *, club: Club | None = None) -> Merge:
    return _one(Merge.objects.in_clubs_of(user), merge_id, club, "merge")


def get_invite(user: Viewer, invite_id: UUID, *, club: Club | None = None) -> Link:
    return _one(Link.objects.visible_to(user), invite_id, club, "invitation")


def _one(rows: QuerySet[M], pk: UUID, club: Club | None, what: str) -> M:
    return one_of((rows.filter(club=club) if club else rows).select_related("club"), what, pk=pk)
