"""What a process has used. Linux only: it reads /proc."""

import os
from contextlib import suppress
from pathlib import Path
from statistics import quantiles


def cpu_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def total_cpu_s(pids: list[int]) -> float:
    total = 0.0
    for pid in pids:
        with suppress(OSError):  # PostgreSQL's workers come and go.
            total += cpu_s(pid)
    return total


def memory_kb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1000


def p99(values: list[float]) -> float:
    return round(quantiles(values, n=100, method="inclusive")[98], 1)
