from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Coalesce

from club.errors import Forbidden, NotFound
from club.members.models import Club, Member, Player, Role, User
from club.owned import Viewer
from club.text import name_key, storable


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
    member = membership(user, club)
    if member is None or not member.has_role(role):
        raise Forbidden(f"Only a {role} of the club can do this.", role=role.value)
    return member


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
