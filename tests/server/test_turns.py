"""Turn-taking, with the real classifier held at a gate so that the order does not depend on timing."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from feedveil import FeedveilError
from feedveil_server.web.turns import SLICE_COST, Turns

BULK = [f"bulk post {number} " * 10 for number in range(200)]


class Gated:
    def __init__(self, classifier):
        self.classifier, self.info = classifier, classifier.info
        self.entered, self.gate, self.calls = Event(), Event(), []

    def classify(self, texts, **options):
        self.calls.append(texts)
        if texts[0].startswith("bulk"):
            self.entered.set()
            assert self.gate.wait(60)
        return self.classifier.classify(texts, **options)


@pytest.mark.parametrize(
    ("other", "texts", "urgent"),
    [(BULK, ["hello"], False), (BULK, ["a screenful " * 20] * 80, True), (BULK[:3], ["hello"], True)],
    ids=["small passes bulk", "browser passes bulk", "browser passes small"],
)
def test_a_request_is_answered_while_a_slower_lane_is_busy(classifier, other, texts, urgent):
    gated = Gated(classifier)
    turns = Turns(gated)
    with ThreadPoolExecutor() as pool:
        bulk = pool.submit(turns.classify, other)
        assert gated.entered.wait(60)
        assert len(turns.classify(texts, urgent=urgent)) == len(texts)
        assert not bulk.done()
        gated.gate.set()
        assert len(bulk.result()) == len(other)
    assert max(sum(map(len, call)) for call in gated.calls) <= SLICE_COST


def test_work_stops_when_the_client_has_gone(classifier):
    gated = Gated(classifier)
    gated.gate.set()
    with pytest.raises(FeedveilError):
        Turns(gated).classify(BULK, abandoned=gated.entered.is_set)
    assert len(gated.calls) <= 2
