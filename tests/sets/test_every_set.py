import pytest

from tests.support import ROOT, autograder, graded

SETS = {  # and their points
    "categorical": 20,
    "multinomial": 20,
    "moments": 20,
    "federalist": 23,
    "inference": 37,
    "estimation": 33,
    "learning": 30,
}


@pytest.mark.parametrize("name", SETS)
def test_the_reference_earns_full_marks_and_the_stub_nothing(name, tmp_path):
    folder, reference = ROOT / "assignments" / name, ROOT / "reference" / name
    assert graded(folder, reference / f"{name}.py", tmp_path)["score"] == SETS[name]
    assert graded(folder, folder / f"{name}.py", tmp_path)["score"] == 0


@pytest.mark.parametrize("name", SETS)
def test_every_shipped_set_passes_verify(name):
    run = autograder("verify", ROOT / "assignments" / name)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "warning" not in run.stdout.lower()


def test_these_are_all_the_sets_and_the_engine_names_none_as_its_own():
    assert sorted(path.name for path in (ROOT / "assignments").iterdir()) == sorted(SETS)
    for path in (ROOT / "autograder").rglob("*.py"):
        text = path.read_text(encoding="utf-8").lower()
        assert "federalist" not in text
        assert not any(f"{name}.py" in text or f"/{name}" in text for name in SETS), path
