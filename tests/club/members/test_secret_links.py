import pytest

from club.common.errors import NotFound
from club.members.selectors.secret_links import get_secret_link, names_on_links
from club.members.services.secret_links import make_secret_link, revoke_secret_link


def test_a_subject_has_one_link_of_a_kind_until_it_is_revoked(club, manager):
    subject = {"kind": "display", "subject": club.pk}
    first = make_secret_link(by=manager, **subject)
    assert make_secret_link(by=manager, **subject) == get_secret_link("display", first.token)

    revoke_secret_link(**subject)

    assert make_secret_link(by=manager, **subject).token != first.token
    with pytest.raises(NotFound):
        get_secret_link("display", first.token)


def test_a_link_of_one_kind_opens_no_other(club, manager):
    link = make_secret_link(by=manager, kind="display", subject=club.pk)

    with pytest.raises(NotFound):
        get_secret_link("answers", link.token)


@pytest.mark.parametrize(
    ("choice", "shown"),
    [
        ("full", ["Eva Nová", "Eva Novotná", "Omar"]),
        ("first_name", ["Eva N. (1)", "Eva N. (2)", "Omar"]),
        ("initials", ["E. N. (1)", "E. N. (2)", "O."]),
    ],
)
def test_links_show_names_as_the_manager_chose(club, choice, shown):
    players = [club.players.create(name=name) for name in ("Eva Nová", "Eva Novotná", "Omar")]
    club.names_on_links = choice

    names = names_on_links(club)

    assert [names[player.pk] for player in players] == shown
