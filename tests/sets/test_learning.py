"""The learning set: its reference against SciPy and scikit-learn, and its grades."""

import itertools
import math
import re
import runpy
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.calibration import calibration_curve
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier

from tests.support import ROOT, diagnoses, graded, scores, write_tree

ASSIGNMENT = ROOT / "assignments/learning"
REFERENCE = ROOT / "reference/learning"
solution = SimpleNamespace(**runpy.run_path(str(REFERENCE / "learning.py")))


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def data(rng):
    features = rng.uniform(-2, 2, (60, 3))
    labels = (rng.logistic(size=60) < 0.5 + features @ [1, -1, 0]).astype(int)
    return features.tolist(), labels.tolist()


def test_naive_bayes_agrees_with_scikit_learn(rng):
    messages = [rng.choice(list("abcdefgh"), rng.integers(30)).tolist() for _ in range(10)]
    labels, alpha = [0, 1, 0, 0, 1] * 2, rng.uniform(0.01, 10)
    bags = CountVectorizer(analyzer=list)
    model = MultinomialNB(alpha=alpha, class_prior=[0.7, 0.3])
    model.fit(bags.fit_transform(messages), labels)
    table = solution.word_likelihoods(messages, labels, alpha)
    found = [table[word] for word in bags.get_feature_names_out()]
    np.testing.assert_allclose(found, np.exp(model.feature_log_prob_).T)
    for length in (0, 5, 2000):
        message = rng.choice(list("abcdefghz"), length).tolist()
        expected = model.predict_proba(bags.transform([message]))[0, 1]
        np.testing.assert_allclose(solution.bag_spam_probability(message, table, 0.3), expected)


def test_the_probabilities_of_all_texts_add_up_to_one():
    def model(prefix):
        if len(prefix) == 4:
            return {"$": 1}
        return {"a": 0.2, "b": 0.7, "$": 0.1} if prefix[:1] == "a" else {"a": 0.6, "$": 0.4}

    texts = ["".join(each) for n in range(6) for each in itertools.product("ab", repeat=n)]
    logs = [solution.text_log_probability(text, model) for text in texts]
    assert special.logsumexp(logs) == pytest.approx(0, abs=1e-12)
    assert logs[texts.index("ab")] == pytest.approx(math.log(0.6 * 0.7 * 0.1))


def test_texts_of_one_letter_have_geometric_lengths():
    ham, spam = (lambda _: {"a": 0.1, "$": 0.9}), (lambda _: {"a": 0.101, "$": 0.899})
    logs = stats.geom.logpmf(501, [0.9, 0.899])
    assert solution.text_log_probability("a" * 500, ham) == pytest.approx(logs[0])
    expected = special.softmax(logs + np.log([0.99, 0.01]))[1]
    assert solution.text_spam_probability("a" * 500, ham, spam, 0.01) == pytest.approx(expected)


@pytest.mark.parametrize("centre", [-990, 0, 990])
def test_softmax_agrees_with_scipy(rng, centre):
    values = rng.uniform(centre - 10, centre + 10, 6).tolist()
    np.testing.assert_allclose(solution.softmax(values), special.softmax(values))


@pytest.mark.parametrize("scale", [1, 200])
def test_the_likelihood_and_its_gradient_agree_with_scipy(rng, data, scale):
    features, labels = data

    def expected(weights):
        signs = 2 * np.array(labels) - 1
        return special.log_expit(signs * (weights[0] + np.dot(features, weights[1:]))).sum()

    weights = rng.uniform(-scale, scale, 4).tolist()
    assert solution.log_likelihood(weights, *data) == pytest.approx(expected(weights), rel=1e-12)
    slopes = optimize.approx_fprime(weights, expected, 1e-6)
    assert solution.gradient(weights, *data) == pytest.approx(slopes, abs=1e-4)


def test_training_agrees_with_scikit_learn(data):
    model = LogisticRegression(C=1e12, tol=1e-10).fit(*data)
    weights = solution.train_logistic(*data)
    assert weights == pytest.approx([*model.intercept_, *model.coef_[0]], abs=1e-5)
    loss = log_loss(data[1], model.predict_proba(data[0]), normalize=False)
    assert solution.log_likelihood(weights, *data) == pytest.approx(-loss)


def test_accuracy_agrees_with_scikit_learn(data):
    model = KNeighborsClassifier(3)

    def fit(rows, labels):
        model.fit(rows, labels)
        return lambda row: model.predict_proba([row])[0, 1]

    features, labels = data
    found = solution.train_test_accuracy(fit, features, labels, 40)
    model.fit(features[:40], labels[:40])
    expected = [model.score(features[:40], labels[:40]), model.score(features[40:], labels[40:])]
    assert found == pytest.approx(expected)


def test_calibration_agrees_with_scikit_learn(rng):
    probs, labels = [0, 1, *rng.random(15)], rng.integers(2, size=17).tolist()
    table = solution.calibration_table(probs, labels, [k / 10 for k in range(11)])
    shares, means = calibration_curve(labels, probs, n_bins=10, strategy="uniform")
    counts = [count for count in np.histogram(probs, 10)[0] if count]
    np.testing.assert_allclose(table, np.column_stack([counts, means, shares]))


def test_the_forward_pass_agrees_with_scikit_learn(rng):
    inputs = rng.uniform(-2, 2, (3, 4))
    model = MLPClassifier([5], random_state=0).partial_fit(inputs, [0, 1, 2], classes=[0, 1, 2])
    layers = [np.column_stack([b, w.T]) for b, w in zip(model.intercepts_, model.coefs_)]
    found = [solution.forward_pass(row, *layers) for row in inputs]
    np.testing.assert_allclose(found, model.predict_proba(inputs))
    assert solution.network_size == sum(layer.size for layer in layers)


def test_the_answers():
    prizes = solution.bag_spam_probability(["prize"] * 2, {"prize": [0.1, 0.4]}, 1 / 3)
    assert solution.two_prizes == pytest.approx(prizes)
    ham, spam = 0.9 * 0.3**4 * 0.4, 0.1 * 0.6**3 * 0.3 * 0.1
    assert solution.spam_from_text == pytest.approx(spam / (ham + spam))
    links = special.expit(special.logit(0.2) + 2 * math.log(3))
    assert solution.two_more_links == pytest.approx(links)


def test_the_experiment_of_the_readme_shows_overfitting(monkeypatch):
    readme = (ASSIGNMENT / "README.md").read_text(encoding="utf-8")
    code = re.search(r"## Try it.*?```python\n(.*?)```", readme, re.DOTALL)[1]
    monkeypatch.setitem(sys.modules, "learning", solution)
    printed = []
    exec(code, {"print": lambda *values: printed.append(values)})
    (_, logistic), _, (_, nearest), _ = printed
    assert nearest[1] < logistic[1] and logistic[0] < nearest[0] == 1


def test_the_sample_loses_points_where_it_is_wrong_and_is_told_why(tmp_path):
    results = graded(ASSIGNMENT, REFERENCE / "samples/half_right", tmp_path)
    named = diagnoses(results)
    assert {
        "bag_spam_probability": "bag_products_underflow",
        "text_log_probability": "end_left_out",
        "log_likelihood": "log_of_a_rounded_sigmoid",
        "gradient": "gradient_sigmoid_overflows",
        "train_test_accuracy": "test_set_leaks",
        "calibration_table": "certainty_dropped",
    }.items() <= named.items()
    earned = scores(results)
    assert earned["word_likelihoods"] == earned["softmax"] == earned["forward_pass"] == 2
    assert earned["train_logistic"] == 4  # by gradient ascent, where the reference uses Newton
    assert (earned["spam_from_text"], earned["two_more_links"]) == (0, 1)
    assert 12 < results["score"] < 22


@pytest.mark.parametrize(("shortfall", "points"), [(0.00099, 4), (0.00101, 0)])
def test_training_is_judged_by_the_likelihood_that_it_reaches(tmp_path, shortfall, points):
    nearly_best = f"""
import learning_in_full as right

def train_logistic(features, labels):
    weights = right.train_logistic(features, labels)
    goal = right.log_likelihood(weights, features, labels) - {shortfall} * len(labels)
    for step in (0.5**k for k in range(20)):
        if right.log_likelihood([weights[0] + step, *weights[1:]], features, labels) > goal:
            weights[0] += step
    return weights
"""
    files = {
        "learning.py": nearly_best,
        "learning_in_full.py": (REFERENCE / "learning.py").read_bytes(),
    }
    results = graded(ASSIGNMENT, write_tree(tmp_path / "work", files), tmp_path)
    assert scores(results)["train_logistic"] == points
