"""Checks each variant's ranking of hands against PokerKit, or else a plain enumeration."""

import click

from harness.reference_ranking import COMPARISONS, agrees


@click.command()
@click.option("--deals", default=100_000, show_default=True)
def main(deals: int) -> None:
    for variant, half, reference in COMPARISONS:
        game = variant.title + (", trips over a straight" if variant.trips_beat_straight else "")
        if not agrees(variant, half, reference, deals):
            raise click.ClickException(f"{game}, {half}: differs from {reference.__name__}.")
        print(f"{game}, {half}: {deals:,} deals agree with {reference.__name__}", flush=True)


if __name__ == "__main__":
    main()
