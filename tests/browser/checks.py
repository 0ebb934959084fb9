from axe_playwright_python.sync_playwright import Axe


def assert_accessible(page):
    """Axe finds nothing serious, and the page does not scroll sideways."""
    page.evaluate(
        "document.getAnimations().forEach((a) => a.effect.getTiming().iterations === 1 && a.finish())"
    )
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    violations = Axe().run(page, options={"runOnly": tags}).response["violations"]
    serious = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_on_first_screen(part):
    """All of it shows without scrolling, above a phone's menu."""
    part.page.evaluate("scrollTo(0, 0)")
    box, menu = part.bounding_box(), part.page.get_by_role("navigation", name="Menu").bounding_box()
    assert 0 <= box["y"] <= menu["y"] - box["height"]
