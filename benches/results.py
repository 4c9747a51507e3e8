"""What a run measured, and taking samples in turns."""

import os
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .memory import Peak
from .process import say

# Does the work once, and returns the seconds of the part that counts.
Trial = Callable[[], float]


@dataclass(frozen=True)
class Footprint:
    """Of one cold install, in bytes."""

    memory: Peak
    disk: int
    disk_without_caches: int


@dataclass
class Results:
    # Every sample, by case and then by who or what was timed.
    seconds: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    footprints: dict[str, Footprint] = field(default_factory=dict)
    # The number and bytes of the archives that the floor fetched.
    archives: tuple[int, int] | None = None
    # Whose install failed and was started afresh, once for each time.
    failures: list[str] = field(default_factory=list)

    def add(self, case: str, subject: str, seconds: float) -> None:
        self.seconds.setdefault(case, {}).setdefault(subject, []).append(seconds)

    def median(self, case: str, subject: str) -> float:
        return statistics.median(self.seconds[case][subject])

    def interleave(self, case: str, trials: Mapping[str, Trial], rounds: int) -> None:
        """Runs each trial once a round. Another goes first each time, so drift favours none."""
        say(f"Timing {case}: {', '.join(trials)}")
        subjects = list(trials)
        os.sync()
        for number in range(rounds):
            first = number % len(subjects)
            for subject in subjects[first:] + subjects[:first]:
                self.add(case, subject, trials[subject]())
