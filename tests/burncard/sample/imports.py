"""The sample's imported files: every site and format, several games, and each way to go wrong."""

from harness.histories import records, write_history
from harness.processes import wait_for
from harness.site_texts import LAYOUTS, site_text
from tests.burncard.sample import CLUB
from tests.club.hands import histories, mixed_night
from tests.poker.formats.pokernow.logs import STEAL, hand, log

_TOURNAMENT = "Tournament #31, $9+$1 USD Hold'em No Limit - Level II"


def add_imports(sample):
    folder = sample.site.folder
    history = write_history(folder / "hands.txt", 4).read_text(encoding="utf-8")
    cut_off = history.replace("Hand #1", "Hand #2").partition("*** HOLE")[0]
    _upload(sample, {"stars.txt": history + cut_off, "notes.txt": "Bring chips"})

    game = log(*hand("Your hand is A♠, K♦", *STEAL, number=9))
    ledger = histories.ledger(Ann=15, Bob=-5, Cy=-10)
    own = {"player": sample.players()["Ann"]}
    _upload(sample, {"game.csv": game, "ledger.csv": ledger}, by="Mel", data=own)

    sites = {
        f"{site}.txt": "".join(site_text(site, records(1, seed=seed)))
        for seed, site in enumerate(LAYOUTS, 1)
    }
    ohh = write_history(folder / "hand.ohh", 1, to="ohh", seed=8).read_text(encoding="utf-8")
    sites |= {"hand.ohh": ohh, "hand.phh": mixed_night.PHH, "gg.txt": histories.anonymous("Ann")}
    _upload(sample, {"sites.zip": histories.zipped(**sites)})

    games = {"omaha.csv": mixed_night.pokernow_log("Bob"), "more.txt": mixed_night.STARS}
    _upload(sample, games, by="Mel")
    (mismatch,) = sample.listed(f"{CLUB}/hands?audit=mismatch")
    sample.send("PUT", f"{sample.ask_about('hand', mismatch)}/pick", {"pick": "engine"})

    tournament = histories.showdown(31).replace(" Hold'em No Limit", _TOURNAMENT)
    tournament = tournament.replace("*** SUM", "Cy finished the tournament in 3rd place\n*** SUM")
    accented = histories.steal(32, day=13).replace("Cy", "Šárka").encode("cp1250")
    files = {"final.txt": tournament, "summary.txt": histories.SUMMARY, "cz.txt": accented}
    _upload(sample, files, data={"encoding": "windows-1250"})
    _upload(sample, {"dee.txt": mixed_night.NAMES_DEE})
    _add_undone(sample)
    _add_failed(sample)


def _add_undone(sample):
    """Undo an import whose hand has a comment, which is then set aside."""
    upload = _upload(sample, {"wrong.txt": histories.steal(33, day=20)})
    sample.post(f"/hands/{sample.ids['hand_id'].pop()}/comments", {"text": "Whose is this?"})
    sample.post(f"{upload}/undo")
    _wait(sample, upload, "undone")


def _add_failed(sample):
    """Have the database refuse an import's hand until the import is given up."""
    refusal = "BEGIN SELECT RAISE(ABORT, 'Not now'); END"
    sample.site.sql(f"CREATE TRIGGER refuse BEFORE INSERT ON hands_hand {refusal}")
    upload = sample.post(f"{CLUB}/imports", files={"file": histories.steal(34, day=13)})
    _wait(sample, sample.ask_about("import", upload), "failed")
    sample.site.sql("DROP TRIGGER refuse")


def _upload(sample, files, *, by="Mara", data=None):
    """Import files, note the import and its first hand for the questions, and return its path."""
    upload = sample.post(
        f"{CLUB}/imports", files=[("file", x) for x in files.items()], by=by, data=data
    )
    path = sample.ask_about("import", upload)
    _wait(sample, path, "done")
    sample.ask_about("hand", sample.listed(f"{CLUB}/hands?import={upload['id']}")[0])
    return path


def _wait(sample, upload, status):
    wait_for(lambda: sample.get(upload)["status"] == status, what=f"{upload} to be {status}")
