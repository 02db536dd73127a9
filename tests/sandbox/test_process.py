"""The clock limit, against a worker and a clock that follow a script."""

from types import SimpleNamespace

import pytest

from autograder.sandbox import process
from autograder.sandbox.protocol import Limits, frame


class Scripted(process.Process):
    """Each answer takes `seconds`, of which `queued` are spent waiting for a CPU."""

    def __init__(self, folder, seconds, queued):
        super().__init__(str(folder), {})
        self.answers, self.seconds, self.queued = 0, seconds, queued

    def now(self):
        return self.answers * self.seconds

    def read(self, seconds):
        self.answers += 1
        return frame(0, b"")

    def usage(self):
        return process.Usage(0.0, runnable=False, queued_seconds=self.answers * self.queued)


@pytest.mark.parametrize(
    ("answers", "seconds", "queued", "in_time"),
    [(100, 0.04, 0.0, False), (100, 0.04, 0.039, True), (1, 600.0, 0.0, True)],
    ids=["short sleeps", "short calls on a busy CPU", "a suspended judge"],
)
def test_only_the_students_own_time_counts(
    tmp_path, monkeypatch, answers, seconds, queued, in_time
):
    worker = Scripted(tmp_path, seconds, queued)
    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=worker.now))
    budget = process.Budget(Limits(clock_seconds=1))
    try:
        for _ in range(answers):
            worker.receive(budget, most=0)
    except process.Fault:
        assert not in_time
    else:
        assert in_time
