"""Summing up timings, and holding them against targets."""

import os
import platform
from collections.abc import Sequence
from math import ceil, inf


def machine() -> str:
    busy = f", load average {os.getloadavg()[0]:.1f} beforehand" if os.name == "posix" else ""
    return (
        f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores{busy}"
    )


def percentile(samples: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is a time that something really took."""
    return sorted(samples)[ceil(len(samples) * percent / 100) - 1] if samples else inf


def spread(seconds: Sequence[float]) -> str:
    times = (percentile(seconds, percent) for percent in (50, 95, 100))
    median, high, worst = (f"{1000 * time:,.0f} ms" if time < inf else "never" for time in times)
    return f"median {median}, p95 {high}, worst {worst}, of {len(seconds):,}"


def verdict(target: str, figure: str, met: bool) -> bool:
    print(f"  {'met   ' if met else 'MISSED'}  {target}: {figure}")
    return met
