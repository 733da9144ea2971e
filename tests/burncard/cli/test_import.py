"""`burncard import` and `burncard rebuild`, beside a running server."""

from zipfile import ZipFile

from harness.faults.uploads import History
from tests.club.hands.histories import showdown, steal


def nets(club):
    rows = club.api.get(f"/clubs/{club.slug}/stats").json()["results"]
    return {row["player"]: (row["hands"], row["net"] * 100) for row in rows}


def test_files_folders_and_archives_come_in_once_and_faults_are_named(live_club, tmp_path):
    (tmp_path / "night").mkdir()
    (tmp_path / "night" / "a.txt").write_text(steal(1) + showdown(2, paid="Cy"))
    with ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("b.txt", steal(1) + steal(3))
    call = ["import", tmp_path / "night", tmp_path / "more.zip", "--club", live_club.slug]

    first = live_club.site.run(*call).stdout
    totals = nets(live_club)
    live_club.site.run(*call)

    assert "night/a.txt:" in first
    assert ": mismatch (R19): " in first
    assert first.splitlines()[-1].startswith("3 new")
    assert totals["Ann"][0] == 2  # a mismatch waits for a manager's pick
    assert nets(live_club) == totals
    assert "3 hands settled" in live_club.site.run("rebuild", "--club", live_club.slug).stdout
    assert nets(live_club) == totals


def test_a_file_long_enough_for_two_readers_counts_each_hand_once(embedded_site, tmp_path):
    history = History(tmp_path, hands=10_000, seed=1)
    embedded_site.run("init", "--club", "long", "--manager", "Mara")

    embedded_site.run("import", history.write(0), "--club", "long")

    [(status, parts)] = embedded_site.sql("SELECT status, part_count FROM hands_import")
    stored = embedded_site.sql(
        "SELECT name, count(*), sum(net) FROM hands_handplayer"
        " JOIN members_player ON player_id = id GROUP BY name"
    )
    assert (status, parts >= 8) == ("done", True)
    assert sorted(stored) == sorted((n, c, history.nets[n]) for n, c in history.dealt_in.items())


def test_it_fails_only_if_nothing_could_be_read(live_club, tmp_path):
    (tmp_path / "notes.txt").write_text("Bring crisps.")
    call = ["import", tmp_path, "--club", live_club.slug]

    nothing = live_club.site.run(*call, check=False)
    (tmp_path / "a.txt").write_text(steal(1))
    something = live_club.site.run(*call, check=False)

    assert (nothing.returncode, something.returncode) == (1, 0)
    assert "notes.txt: unreadable: This is not a hand history" in nothing.stdout


def test_an_unknown_member_is_refused(live_club, tmp_path):
    (tmp_path / "a.txt").write_text(steal(1))
    call = ["import", tmp_path / "a.txt", "--club", live_club.slug, "--as", "Nobody"]

    done = live_club.site.run(*call, check=False)

    assert done.returncode == 2
    assert "has no member 'Nobody'" in done.stderr


def test_files_are_read_in_the_encoding_that_is_given(live_club, tmp_path):
    (tmp_path / "a.txt").write_text(steal(1).replace("Ann", "Жанна"), encoding="koi8-r")

    live_club.site.run("import", tmp_path, "--club", live_club.slug, "--encoding", "koi8-r")

    assert nets(live_club)["Жанна"] == (1, 1500)
