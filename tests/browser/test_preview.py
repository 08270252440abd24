"""The sample posts are there to show what a preset changes. New weights may call for new ones in ui/preview.js."""

import pytest

OUTCOMES = """async (patch) => {
    const preview = document.createElement("div");
    await (await import("/ui/preview.js")).renderPreview(preview, patch);
    const rows = [...preview.querySelectorAll("li > .row")];
    return Object.fromEntries(rows.map(row => [...row.children].map(part => part.textContent)));
}"""


@pytest.fixture
def flagged(browser, engine):
    """A function that names the kinds of sample that some settings flag."""
    if engine != "default":
        pytest.skip("the samples are chosen for the default model")

    def flagged_under(patch):
        outcomes = browser.control.evaluate(OUTCOMES, patch)
        assert outcomes["Everyday talk"] == "Shown"
        assert outcomes["An attack on a group"].endswith("Possible hate speech")
        return {kind for kind, outcome in outcomes.items() if outcome != "Shown"}

    return flagged_under


def test_each_sensitivity_flags_more_samples_than_the_one_before(flagged):
    lenient, balanced, strict = (
        flagged({"hate": {"sensitivity": name}, "offensive": {"sensitivity": name}})
        for name in ("lenient", "balanced", "strict")
    )
    assert lenient < balanced
    assert balanced < strict


def test_the_teen_preset_shows_swearing_and_a_borderline_sample_that_the_child_preset_covers(browser, flagged):
    presets = browser.control.evaluate("async () => (await import('/shared/parent.js')).PRESETS")
    child, teen = flagged(presets["child"]), flagged(presets["teen"])
    assert "An insult" in teen
    assert teen < child
    assert child - teen > {"Swearing"}
