"""A function that is an argument can be called by the instructor's code as well."""

from tests.support import graded, scores, write_tree

FILES = {
    "assignments/areas/assignment.yaml": """
        title: Areas
        submission: areas.py
        exercises:
          area:
            points: 1
            estimate: area_of_a_line
            examples: [{args: [!function "lambda x: 2 * x"], expect: 1}]
            generate: {curve: {python: line}}
            count: 6
          root:
            points: 1
            compare: shape
            generate: {curve: {python: line}}
            properties: [{python: is_a_root}]
    """,
    "reference/areas/areas.py": """
        def area(curve, rng):
            return curve(rng.random(10_000)).mean()

        def root(curve):
            return curve(0) / (curve(0) - curve(1))
    """,
    "reference/areas/checks.py": """
        from autograder import Function

        def line(rng):
            return Function(f"def line(x):\\n    return {rng.uniform(1, 2)} * x + np.pi")

        def area_of_a_line(curve):
            return curve(0.5), abs(curve(1) - curve(0)) / 12**0.5 / 100

        def is_a_root(root, curve):
            return abs(curve(root(curve))) < 1e-9
    """,
    "wrong/areas.py": """
        def area(curve, rng):
            return curve(0.6)

        def root(curve):
            return curve(0) / (curve(1) - curve(0))
    """,
}


def test_true_values_and_properties_call_the_argument(tmp_path):
    assignment = write_tree(tmp_path, FILES) / "assignments/areas"
    right = graded(assignment, tmp_path / "reference/areas/areas.py", tmp_path)
    assert scores(right) == {"area": 1, "root": 1}
    assert scores(graded(assignment, tmp_path / "wrong", tmp_path)) == {"area": 0, "root": 0}
