"""The page itself, in Chromium."""

import sys
from statistics import mean

from .ours import chromium
from .report import duration, number, row, spread, table


def main() -> None:
    table("The page: median (lowest to highest)", "What", "Measured", "Target")
    visits = chromium("load", 9)
    size = max(visit["bytes"] for visit in visits)
    row("Transferred before the first solve, gzipped", f"{size / 1000:.0f} KB", "800 KB")
    pictures = [visit["picture"] for visit in visits]
    row("Opening picture, 10 Mbit/s, CPU slowed 4x", spread(pictures), "0.5 s")
    row("The live page, on the same device", spread([visit["ready"] for visit in visits]), "")
    for run in ["4x4-2", "4x4-12", "5x8 --solver sqa", "5x8-quantum", "tiny-12"]:
        row(f"Scrubbing `{run}`", f"{number(chromium('scrub', run))} frames a second", "60")
    for run in ["4x4-12 --full-state --iterations 20000", "tiny-20", "6x10 --solver sqa"]:
        longest = chromium("longestTask", run)
        row(
            f"Longest task while `{run}` runs",
            duration(longest) if longest else "under 50 ms",
            "50 ms",
        )
    row("From Stop to the end of its worker", spread(chromium("stop", 10)), "100 ms")
    memory = ", ".join(f"{size / 2**20:.0f}" for size in chromium("memory", 250, 5))
    row("The tab's memory, every 250 runs", f"{memory} MB", "flat")
    tilings = chromium("solves", "6x10", 100)
    row("6x10 with its model built: mean of 100", duration(mean(tilings)), "0.5 s")
    patches = chromium("solves", "5x8-quantum", 20)
    row("5x8 on 12 qubits, with its control", spread(patches), "3 s")
    row("Annealing 12 variables, T = 20", spread(chromium("solves", "tiny-12", 5)), "0.5 s")
    row("Optimising 3 QAOA layers", spread(chromium("solves", "tiny-12 --solver qaoa", 5)), "0.5 s")
    embedding = chromium("embedding", sys.executable, 5)
    row("K50 on Zephyr with 2% dead, to the first submit", spread(embedding), "1 s")
