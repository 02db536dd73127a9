"""Saying why an exercise lost points: a note, a small counterexample and at most one hint."""

import re
from zlib import crc32

from msgspec.structs import replace

from autograder.assignment.key import Exercise
from autograder.checks.attempts import Attempt, attempts_in
from autograder.checks.diagnosis import diagnose
from autograder.checks.feedback import Subject, error_lines
from autograder.checks.mistakes import matching_mistake
from autograder.checks.records import Values
from autograder.checks.runner import Judged
from autograder.checks.sampler_diagnosis import diagnose_sampler
from autograder.compare import numbers_in, shape_of
from autograder.display import show
from autograder.grading.exercise import share_of
from autograder.results import ExerciseResult, Verdict
from autograder.sandbox.protocol import Problem
from autograder.submission.upload import Upload

_GATE = "No points yet: an exercise earns them once it passes a hidden check of varied inputs."
_PARTIAL_CREDIT = "This is a known near miss, which earns partial credit."


def explained(
    result: ExerciseResult,
    exercise: Exercise,
    subject: Subject,
    *,
    public: list[Judged],
    hidden: list[Judged],
    pool: list[Judged],
    problems: list[Problem],
) -> ExerciseResult:
    judged = public + hidden
    verdicts = {each.verdict for each in judged}
    if verdicts == {Verdict.MISSING}:
        if any(each.reply for each in judged):
            note = f"`{exercise.name}` still raises NotImplementedError."
        else:
            note = why_undefined(exercise.name, exercise.file, subject.upload, problems)
        return replace(
            result, note=note, checks=tuple(replace(c, detail="") for c in result.checks)
        )
    result = replace(result, counterexample=_counterexample(hidden, pool))
    if verdicts & {Verdict.GRADER_ERROR, Verdict.NOT_RUN}:
        return result if Verdict.TIMED_OUT not in verdicts else replace(result, behaviour="time")
    checks, replies = [each.check for each in judged], [each.reply for each in judged]
    if mistake := matching_mistake(exercise.mistakes, checks, replies, subject):
        score = max(result.score, share_of(exercise.points, mistake.credit))
        note = _PARTIAL_CREDIT if score > result.score else ""
        return replace(result, score=score, note=note, mistake=mistake.name, hint=mistake.hint)
    if hidden and not result.score and Verdict.PASSED in verdicts and exercise.points:
        gated = any(each.check.decisive for each in hidden)
        result = replace(result, note=_GATE if gated else "This exercise must pass all its checks.")
    valued = [each for each in judged if type(each.check.rule) is Values]
    attempts: list[Attempt] = []
    if all(each.reply for each in valued):
        for entries, shown in ((public, True), (pool, True), (hidden, False)):
            for check, reply, _ in entries:
                if reply and type(check.rule) is Values:
                    attempts += attempts_in(check, reply, subject, shown=shown)
    wrong_values = any(not each.right for each in attempts)
    found = diagnose(attempts, subject.comparison) if wrong_values else diagnose_sampler(judged)
    if found:
        return replace(result, mistake=found.name, hint=found.hint)
    return replace(result, behaviour=_behaviour(judged, attempts))


def why_undefined(name: str, file: str, upload: Upload, problems: list[Problem]) -> str:
    if file not in upload.files:
        return f"`{name}` belongs in {file}, which is not in the upload."
    for problem in problems:
        if name in problem.defines:
            cause = "\n".join(error_lines(upload, problem.raised))
            return f"`{name}` is not defined, because of this error:\n{cause}"
    from difflib import get_close_matches

    source = upload.files[file].decode(errors="replace")
    written = set(re.findall(r"(?m)^(?:def +)?(\w{1,80}) *[(=]", source)) - {name}
    similar = get_close_matches(name, sorted(written)[:500], n=1, cutoff=0.85)
    guess = f" There is a `{similar[0]}`: is the name misspelt?" if similar else ""
    return f"{file} does not define `{name}` at its top level, or not as asked.{guess}"


def _counterexample(hidden: list[Judged], pool: list[Judged]) -> str:
    """The first small case that fails, and one for a failed property if that is another."""
    failed = {each.check.name: each.verdict for each in hidden if each.failure}
    usable = [
        (each.check.name, each.failure.lines)
        for each in pool
        if failed and each.failure and each.failure.lines
        # The pool's limit is shorter, so its time-out alone proves nothing.
        if each.verdict is not Verdict.TIMED_OUT or Verdict.TIMED_OUT in failed.values()
        if each.verdict is not Verdict.GRADER_ERROR
    ]
    if not usable:
        return ""
    lines = usable[0][1]
    for name, more in usable[1:]:
        if name in failed and more[-1] != lines[-1]:
            return "\n".join([*lines, f'And for "{name}":', *more])
    return "\n".join(lines)


def _behaviour(judged: list[Judged], attempts: list[Attempt]) -> str:
    """Equal for submissions that give the same wrong answers, up to rounding."""
    parts = [each.verdict.name for each in judged]
    scored = [each for each in attempts if not each.shown] or attempts
    for index, each in [(i, each) for i, each in enumerate(scored) if not each.right][:30]:
        numbers = numbers_in(each.returned)[:12]
        rounded = [f"{n + 0.0:.6g}" if not abs(n) > 1e300 else "huge" for n in numbers]
        value = f"{shape_of(each.returned)}{rounded}" if numbers else show(each.returned)
        parts.append(f"{index} {each.error} {each.changed} {value}")
    text = "\n".join(parts).encode(errors="replace")
    return f"{crc32(text):08x}{crc32(text[::-1]):08x}"
