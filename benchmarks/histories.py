"""Long hand histories for benchmarks, made of the demo's games."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Final, NoReturn

from burncard.demo.games import FIRST_NIGHT, play_hands
from poker import formats
from poker.record import HandRecord

PLAYED: Final = 4_000
"""Playing a hand takes longer than reading it, so after this many the play repeats."""
_PER_NIGHT: Final = 200


def records(hands: int, *, seed: int = 0) -> Iterator[HandRecord]:
    """Each with an id and a time of its own, so that none is another's duplicate."""
    played = list(play_hands(min(hands, PLAYED), seed=seed, per_night=_PER_NIGHT))
    for at in range(hands):
        record = played[at % PLAYED]
        night, place = divmod(at, _PER_NIGHT)
        started_at = FIRST_NIGHT + timedelta(days=night, minutes=place)
        source = replace(record.source, hand_id=f"{seed + 1}{at:09}", started_at=started_at)
        yield replace(record, source=source)


def write_history(path: Path, hands: int, *, to: str = "pokerstars", seed: int = 0) -> Path:
    with path.open("w", encoding="utf-8") as file:
        if to == "pokerstars":
            file.writelines(_pokerstars_text(hands, seed))
        else:
            file.writelines(formats.write(records(hands, seed=seed), to, _refuse))
    return path


def _pokerstars_text(hands: int, seed: int) -> Iterator[str]:
    """Writing is slow too, so a repeated hand only gets a new header."""
    texts: list[str] = []
    for at, record in enumerate(records(hands, seed=seed)):
        if at < PLAYED:
            texts += formats.write([record], "pokerstars", _refuse)
        source = record.source
        header, play = texts[at % PLAYED].split("\n", 1)
        game = header[header.index(":") : header.index(" - ")]
        time = f"{source.started_at:%Y/%m/%d %H:%M:%S} UTC"
        yield f"PokerStars Hand #{source.hand_id}{game} - {time}\n{play}"


def _refuse(loss: formats.Loss) -> NoReturn:
    raise RuntimeError(loss.message)
