"""Compiling a question. Its right answer is the reference's variable of that name."""

from typing import Any

from msgspec.structs import replace

from autograder.assignment.loader import Assignment
from autograder.assignment.schema import QuestionNotes
from autograder.checks.answers import Answer, Question, read_answer, same_answer
from autograder.compare import Comparison
from autograder.sandbox.process import Budget, Fault
from autograder.sandbox.protocol import Limits, module_name
from autograder.sandbox.session import Session


def compile_question(assignment: Assignment, name: str, file: str, session: Session) -> Question:
    spec = assignment.spec.questions[name]
    private = assignment.hidden.questions.get(name, QuestionNotes())
    tolerance = spec.tolerance or assignment.spec.tolerance
    question = Question(
        name,
        file,
        spec.ask.strip(),
        spec.points,
        spec.practice,
        spec.choices,
        spec.several,
        comparison=Comparison(tolerance.rel, tolerance.abs),
        digits=spec.digits,
        hint=(spec.hint or private.hint).strip(),
        solution=(spec.solution or private.solution).strip(),
    )

    def read(value: Any, whose: str) -> Answer:
        try:
            return read_answer(question, value)
        except ValueError as error:
            raise assignment.error(f"{whose}: {error}", "questions", name) from None

    outcome = session.fetch(module_name(file), name, Budget(Limits()))
    value = None if isinstance(outcome, Fault) or outcome.missing else outcome.values[0]
    answer = read(value, f"`{name}` in {assignment.reference / file}")
    wrong = [
        (read(each.answer, "`wrong`"), each.hint.strip()) for each in spec.wrong + private.wrong
    ]
    if any(same_answer(question, answer, each) for each, _ in wrong):
        message = f"one of the `wrong` answers of `{name}` is right"
        raise assignment.error(message, "questions", name, "wrong", hidden=not spec.wrong)
    return replace(question, answer=answer, wrong=wrong)
