"""`burncard check --json` against PokerKit's parse and replay, on the same hands and one core.

Each side runs in a process of its own, so every cache starts cold, and is charged the CPU time
of its work after its imports. The best of a few runs counts.
"""

import io
import time
from pathlib import Path

from benchmarks.measure import CORPUS, best_rates, needs_corpus, pluribus_text, pokerkit_rate


def burncard_rate(files: list[Path]) -> float:
    from burncard.cli.commands.check import print_json
    from burncard.cli.inputs import input_files

    start = time.process_time()
    counts = print_json(input_files(map(str, files)), io.StringIO())
    seconds = time.process_time() - start
    if set(counts) != {"ok"}:
        raise RuntimeError(f"Every hand should be ok, but the counts are {dict(counts)}.")
    return counts["ok"] / seconds


def main() -> None:
    needs_corpus()
    yardsticks = []
    as_phh = sorted(CORPUS.glob("pluribus/phh/*.phhs"))
    for title, files in (("Pluribus text", pluribus_text()), ("Pluribus PHH", as_phh)):
        ours, theirs = best_rates(files, burncard_rate, pokerkit_rate)
        yardsticks.append(theirs)
        print(f"check, {title}: {ours:,.0f} hands/s, PokerKit {theirs:,.0f}: {ours / theirs:.1f}x")

    # Pluribus repeats its stacks and names, which flatters a cache; real games do not.
    [ours] = best_rates(sorted(CORPUS.glob("pokerstars/home-games/*.txt")), burncard_rate)
    print(
        f"check, PokerStars Home Games: {ours:,.0f} hands/s: "
        f"{ours / yardsticks[0]:.1f}x PokerKit on the Pluribus text"
    )


if __name__ == "__main__":
    main()
