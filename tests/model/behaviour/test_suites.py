"""The suites themselves are sound, whatever a model makes of them."""

from tests.model.behaviour.suites import ACCEPTED, suites


def test_each_kind_has_enough_distinct_cases_with_known_expectations():
    for kind, cases in suites().items():
        assert len({text for _, text in cases}) == len(cases) >= 30, kind
        assert all(expect in ACCEPTED and text.strip() for expect, text in cases), kind


def test_generated_cases_are_the_same_each_time():
    assert suites() == suites()
