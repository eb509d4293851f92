"""Collects each frame's counts, and turns them into scores with confidence intervals."""

import warnings
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import bootstrap

from segcap.arrays import Array


@dataclass(frozen=True)
class Score:
    measure: str
    value: float
    low: float  # 95% interval, by resampling frames
    high: float
    count: float  # of what was judged
    frames: int


def _mean_ratio(counts: Array) -> float:
    hits, totals = counts.sum(0)
    return float(np.mean(hits[totals > 0] / totals[totals > 0])) if totals.any() else float("nan")


class Tally:
    def __init__(self) -> None:
        self._ratios: defaultdict[str, list[Array]] = defaultdict(list)
        self._samples: defaultdict[str, list[float]] = defaultdict(list)

    def ratio(self, measure: str, hits: ArrayLike, totals: ArrayLike) -> None:
        """One frame's counts. With a count for each class, the score is the mean over classes."""
        self._ratios[measure].append(np.array([np.atleast_1d(hits), np.atleast_1d(totals)], float))

    def share(self, measure: str, outcomes: list[bool]) -> None:
        self.ratio(measure, sum(outcomes), len(outcomes))

    def median(self, measure: str, value: float) -> None:
        self._samples[measure].append(value)

    def scores(self) -> list[Score]:
        scores = []
        for table, statistic in ((self._ratios, _mean_ratio), (self._samples, np.median)):
            for measure, rows in table.items():
                data = np.array(rows)
                count = float(data[:, 1].sum()) if data.ndim > 1 else len(data)
                low = high = float("nan")
                if count and len(data) > 1:
                    # Counts that never vary give an interval of no width, and a warning.
                    warnings.filterwarnings("ignore", module="scipy")
                    resampled = bootstrap(
                        (np.arange(len(data)),),
                        lambda picks, data=data, statistic=statistic: statistic(data[picks]),
                        n_resamples=1000,
                        vectorized=False,
                        method="percentile",
                        random_state=0,
                    )
                    low, high = np.nanpercentile(
                        resampled.bootstrap_distribution, [2.5, 97.5]
                    ).tolist()
                if count:
                    scores.append(
                        Score(measure, float(statistic(data)), low, high, count, len(data))
                    )
        return scores
