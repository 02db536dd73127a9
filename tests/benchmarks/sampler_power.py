"""Measures the false-failure rate and the power of the sampler checks, for docs/statistics.md.

From the checkout's root: python -m tests.benchmarks.sampler_power
"""

import argparse
import time

import numpy as np

from autograder.checks.sampling.judge import judge_sample
from tests.checks.sampling.samplers import FAULTS, LAWS, make_plan, run

MAIN = {"calls": 4, "size": 10_000}
SHAPES = [{"calls": 400, "size": None}, {"calls": 20, "size": 20}, {"calls": 200, "size": 2}]
SHAPES += [{"calls": 4, "size": 1000}]
LOOSE_ALPHA = 0.05
# Only these are caught near enough to 99% of the time to need many trials.
SHIFTS = ["coin, 0.5 to 0.52", "0.5 to 0.52, taken from both others"]


def failures(law, sampler, rng, *, trials, observed, trials_a_plan, **options):
    failed = 0
    for trial in range(trials):
        if trial == 0 or (observed and trial % trials_a_plan == 0):
            plan = make_plan(law, observed_with=rng if observed else None, **options)
        failed += bool(judge_sample(plan, run(sampler, plan, rng)))
    return failed


def false_failures(rng, trials):
    print(f"Right samplers failed, at alpha = {LOOSE_ALPHA} (stated law, reference's law)")
    each = trials // len(SHAPES)
    for law, (*_, sampler) in LAWS.items():
        rates = []
        for observed in False, True:
            options = {"trials": each, "observed": observed, "trials_a_plan": 1}
            counts = [
                failures(law, sampler, rng, alpha=LOOSE_ALPHA, **options, **s) for s in SHAPES
            ]
            rates.append(sum(counts) / (each * len(SHAPES)))
        print(f"  {law:45}{rates[0]:8.1%}{rates[1]:8.1%}", flush=True)


def power(rng, trials, alpha):
    print(f"Wrong samplers caught, at alpha = {alpha} (stated law, reference's law)")
    for name, (law, _, sampler) in FAULTS.items():
        count = trials * (20 if name in SHIFTS else 1)
        options = {"trials": count, "trials_a_plan": 20, "alpha": alpha, **MAIN}
        rates = [failures(law, sampler, rng, observed=o, **options) / count for o in (False, True)]
        print(f"  {name:45}{rates[0]:8.1%}{rates[1]:8.1%}  of {count:,}", flush=True)


def speed(rng, alpha):
    def least_ms(action):
        times = []
        for _ in range(5):
            start = time.process_time()
            action()
            times.append(time.process_time() - start)
        return 1000 * min(times)

    plan = make_plan("six counts", alpha=alpha, **MAIN)
    returned = run(LAWS["six counts"][2], plan, rng)
    planning = least_ms(lambda: make_plan("six counts", alpha=alpha, **MAIN))
    judging = least_ms(lambda: judge_sample(plan, returned))
    print(f"40,000 vectors of six counts: planning {planning:.0f} ms, judging {judging:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=50, help="for each wrong sampler")
    parser.add_argument("--alpha", type=float, default=2e-7, help="the budget of the main input")
    arguments = parser.parse_args()
    rng = np.random.default_rng(0)
    speed(rng, arguments.alpha)
    power(rng, arguments.trials, arguments.alpha)
    false_failures(rng, 40 * arguments.trials)


if __name__ == "__main__":
    main()
