"""Grading a question by the variable that answers it."""

from autograder.checks.answers import Question, read_answer, same_answer
from autograder.display import show
from autograder.results import CheckResult, ExerciseResult, Verdict
from autograder.sandbox.process import Budget, Fault
from autograder.sandbox.protocol import Limits, module_name
from autograder.sandbox.session import Session


def grade_question(question: Question, session: Session, deadline: float | None) -> ExerciseResult:
    outcome = session.fetch(module_name(question.file), question.name, Budget(Limits(), deadline))
    if isinstance(outcome, Fault):
        return question_result(question, outcome.verdict, f"Your code {outcome.reason}.")
    if outcome.missing:
        from autograder.grading.explain import why_undefined

        note = why_undefined(question.name, question.file, session.upload, session.problems)
        return question_result(question, Verdict.MISSING, note)
    if (value := outcome.values[0]) is None:
        return question_result(question, Verdict.MISSING, f"No answer yet: set `{question.name}`.")
    try:
        given = read_answer(question, value)
    except ValueError as error:
        return question_result(question, Verdict.WRONG, str(error))
    receipt = f"Your answer: {show(value, 80)}"
    if not question.practice:
        receipt = f"answer recorded: {show(value, 80)}"
    if question.answer is None or same_answer(question, question.answer, given):
        return question_result(question, Verdict.PASSED, receipt)
    hints = (hint for wrong, hint in question.wrong if same_answer(question, wrong, given))
    return question_result(question, Verdict.WRONG, receipt, hint=next(hints, ""))


def question_result(
    question: Question, verdict: Verdict, receipt: str, *, hint: str = ""
) -> ExerciseResult:
    """`receipt` must say nothing about whether the answer is right."""
    mistake = "likely_wrong_answer" if hint else ""
    if question.practice:
        check = CheckResult("answer", verdict, detail="" if verdict is Verdict.PASSED else receipt)
        return ExerciseResult(
            question.name, 0.0, 0.0, (check,), kind="practice", mistake=mistake, hint=hint
        )
    if question.answer is None:  # a public key can tell only whether there is a readable answer
        check = CheckResult("form of the answer", verdict, detail=receipt)
        return ExerciseResult(
            question.name, 0.0, question.points, (check,), kind="question", hidden_checks_left=1
        )
    solution = f"\nSolution: {question.solution}" if question.solution else ""
    return ExerciseResult(
        question.name,
        question.points if verdict is Verdict.PASSED else 0.0,
        question.points,
        (CheckResult("answer", verdict, hidden=True),),
        kind="question",
        note=receipt + solution,
        mistake=mistake,
        hint=hint,
        visibility="after_published",
        receipt=receipt,
    )
