"""What each web process counts of its own play. `ops.metrics` serves it."""

from prometheus_client import Gauge, Histogram

MOVE_SECONDS = Histogram(
    "fif_move_seconds",
    "From a move's arrival to its answer.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
SOCKETS = Gauge("fif_sockets", "Open WebSockets.")
