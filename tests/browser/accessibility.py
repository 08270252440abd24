import shutil
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def assert_accessible(page):
    """Run every default axe rule on the page as it stands, in light and in dark."""
    if not AXE.is_file():
        if shutil.which("npm") is None:
            pytest.skip("the accessibility check needs Node, for axe-core")
        pytest.fail("axe-core is missing: run `npm ci`.")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("async () => (await axe.run({preload: false})).violations")
        found = [(rule["id"], node["html"], node["failureSummary"]) for rule in violations for node in rule["nodes"]]
        assert not found, f"in {scheme}: {found}"
