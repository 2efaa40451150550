"""Prints results as Markdown tables."""

from collections.abc import Sequence
from statistics import mean, median


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def number(value: float) -> str:
    return f"{float(f'{value:.3g}'):,.10g}"


def duration(seconds: float) -> str:
    unit, scale = next(pair for pair in UNITS if seconds * pair[1] >= 1 or pair[0] == "ns")
    return f"{number(seconds * scale)} {unit}"


UNITS = [("s", 1.0), ("ms", 1e3), ("µs", 1e6), ("ns", 1e9)]


def spread(seconds: Sequence[float]) -> str:
    return f"{duration(median(seconds))} ({duration(min(seconds))} to {duration(max(seconds))})"


def ratio(peer: Sequence[float], ours: Sequence[float], is_capped: bool = False) -> str:
    """The ratio of the means, then the lowest and highest ratio within one round."""
    rounds = [theirs / own for theirs, own in zip(peer, ours, strict=True)]
    bound = "at least " if is_capped else ""
    low, high = number(min(rounds)), number(max(rounds))
    return f"{bound}{number(mean(peer) / mean(ours))}x ({low} to {high})"


RACE = ("Work", "Peer", "Ours", "Ratio (spread)", "Target")


def verdict(speedup: float, target: float | None, ceiling: float | None) -> str:
    """A speed-up past the most that the machine allows is a fault of the measurement."""
    if target is None:
        return ""
    if ceiling is not None and speedup > ceiling:
        return f"{number(target)}x, UNCLEAR: above the control's {number(ceiling)}x"
    return f"{number(target)}x, {'met' if speedup >= target else 'MISSED'}"


def race(
    work: str,
    peer: Sequence[float],
    ours: Sequence[float],
    target: float | None = None,
    is_capped: bool = False,
    ceiling: float | None = None,
) -> None:
    theirs = ("over " if is_capped else "") + duration(mean(peer))
    judged = verdict(mean(peer) / mean(ours), target, ceiling)
    row(work, theirs, duration(mean(ours)), ratio(peer, ours, is_capped), judged)
