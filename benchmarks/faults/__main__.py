"""Runs the fault rounds as `python -m benchmarks.faults`."""

import shutil
import tempfile
import time
from pathlib import Path

import click

from harness.faults.rounds import play_round
from harness.faults.stages import Embedded, Scaled, embedded, scaled
from harness.faults.tournaments import play_tournament_round
from harness.tournaments.sites import servers


@click.command()
@click.option("--rounds", type=click.IntRange(1), default=20, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, help="The first round's.")
@click.option("--quick", is_flag=True, help="One round, with smaller imports.")
@click.option("--no-sweeps", is_flag=True, help="Turn the recovery sweep off, to see it fail.")
@click.option("--tournaments", is_flag=True, help="Kill processes in dealt tournaments instead.")
def main(rounds: int, seed: int, quick: bool, no_sweeps: bool, tournaments: bool) -> None:
    """Kill, pause and starve servers during play and imports, and check that nothing is lost."""
    folder = Path(tempfile.mkdtemp(prefix="burncard-faults-"))
    seeds = range(seed, seed + (1 if quick else rounds))
    if tournaments:
        _play_tournaments(folder, seeds, sweeps=not no_sweeps)
    else:
        _play_and_import(folder, seeds, hands=1_000 if quick else 2_000, sweeps=not no_sweeps)
    shutil.rmtree(folder)
    click.echo(f"Nothing was lost in {len(seeds)} round(s) of each kind.")


def _play_tournaments(folder: Path, seeds: range, *, sweeps: bool) -> None:
    for kind in ("Scaled", "Embedded"):
        with servers(folder, scaled=kind == "Scaled", sweeps=sweeps) as running:
            for seed in seeds:
                start = time.monotonic()
                report = play_tournament_round(running, seed=seed)
                click.echo(
                    f"{kind}, seed {seed}: {len(report.kills)} kills ({report.in_mid_move} in "
                    f"mid-move), {report.hands} hands ({report.hand_for_hand} hand for hand), "
                    f"{report.moves} moves, {time.monotonic() - start:.0f} s"
                )
                if report.faults:
                    lines = [*report.faults[:20], f"Killed: {', '.join(report.kills)}."]
                    raise click.ClickException("\n".join([*lines, f"Logs are in {folder}."]))


def _play_and_import(folder: Path, seeds: range, *, hands: int, sweeps: bool) -> None:
    with scaled(folder, sweeps=sweeps) as many:
        _play_rounds(many, seeds, hands)
    with embedded(folder) as one:
        if one.disk is None:
            click.echo("No disk will be filled, since mounting a tmpfs is not allowed here.")
        _play_rounds(one, seeds, hands)


def _play_rounds(stage: Embedded | Scaled, seeds: range, hands: int) -> None:
    for seed in seeds:
        start = time.monotonic()
        report = play_round(stage, seed=seed, hands=hands)
        click.echo(
            f"{type(stage).__name__}, seed {seed}: {len(report.harms)} harms "
            f"({report.during_import} during an import), {report.actions:,} actions, "
            f"{report.imported:,} hands imported, {time.monotonic() - start:.0f} s"
        )
        if report.faults:
            lines = [*report.faults[:20], f"Harms: {', '.join(report.harms)}."]
            raise click.ClickException("\n".join([*lines, f"Logs are in {stage.site.folder}."]))


if __name__ == "__main__":
    main()
