"""Six copies of examples/bot.py play at a running server, and PokerKit checks every hand.

python -m benchmarks.bots [--hands 1000] [--variant omaha] [embedded] [scaled]
"""

import click

from harness.example_bots import BotsReport, play_and_check
from harness.processes import temporary_site
from poker.engine.variants import VARIANTS
from poker.table.rotation import usual_betting


def _measure(hands: int, variant: str, *, scaled: bool) -> BotsReport:
    with temporary_site(scaled=scaled) as site:
        site.serve()
        if scaled:
            site.work()
        betting = usual_betting(VARIANTS[variant])
        return play_and_check(site.new_club(), hands, variant=variant, betting=betting)


@click.command()
@click.option("--hands", default=1000, type=click.IntRange(1))
@click.option("--variant", default="holdem", type=click.Choice(list(VARIANTS)))
@click.argument("ways", nargs=-1, type=click.Choice(["embedded", "scaled"]))
def main(hands: int, variant: str, ways: tuple[str, ...]) -> None:
    faults = []
    for way in ways or ("embedded", "scaled"):
        run = _measure(hands, variant, scaled=way == "scaled")
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in run.pokerkit.most_common())
        print(f"{way}: {run.hands} hands, {run.actions} actions, {run.seconds:.0f} s")
        print(f"  PokerKit: {verdicts}. Faults: {len(run.faults)}.", flush=True)
        faults += run.faults
    if faults:
        raise click.ClickException("\n".join(faults))


if __name__ == "__main__":
    main()
