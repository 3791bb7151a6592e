"""Costs and reasons in Chromium, and the report that they end in."""

import numpy as np
import pandas as pd
import pytest

from svmdash.export.csv import csv_bytes

COLUMN = '<img src=x onerror="window.ran=1">'
CATEGORY = "</text></svg><script>window.ran=1</script>"
LABEL = "{{ 7*7 }} **b** <i>"
RARE = "<b>gone</b>"


def hostile_table(count=400):
    rng = np.random.default_rng(0)
    size, kind = rng.normal(size=count).round(4), rng.choice(["<u>a</u>", "&amp;"], count)
    risk = size + (kind == "&amp;") + rng.normal(0, 0.6, count)
    return csv_bytes(pd.DataFrame({COLUMN: size, CATEGORY: kind, LABEL: np.where(risk > 1.3, RARE, "kept")}))


def cells(page, table):
    rows = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"
    return {name: rest for name, *rest in page.locator(f"#{table} tbody tr").evaluate_all(rows)}


def test_the_report_opens_offline_with_the_apps_numbers_and_names_stay_text(visitor, browser, tmp_path):
    visitor.open("/model?view=costs&kernel=gaussian&size=3").upload("rows.csv", hostile_table())
    box = visitor.page.get_by_label("Cost of missing")
    box.fill("5")
    box.press("Enter")
    visitor.settle().drag_point("cost", (1 / 6, visitor.number("Total cost")), (0.3, 100))
    assert float(visitor.query["threshold"]) == pytest.approx(0.3, abs=0.02)
    on_costs = visitor.caption
    on_importance = visitor.tab("What matters").caption
    assert COLUMN in visitor.press("Why this row").text
    on_test = visitor.tab("How good is it?").press("Score on the test part").caption
    readouts = visitor.readouts
    confusion = visitor.plot("confusion").evaluate("plot => plot.data[0].text")
    path = tmp_path / "report.html"
    path.write_bytes(visitor.tab("Take it away").download("Download the report"))
    assert visitor.page.evaluate("window.ran") is None

    with browser.new_context(offline=True) as context:
        page = context.new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        text = page.locator("body").inner_text()
        for sentence in (on_costs, on_importance, on_test):
            assert sentence in text
        scores = cells(page, "scores")
        assert len(scores) == 4
        for metric, (score, *_) in scores.items():
            assert score == readouts[f"Test {metric}"]
        assert [list(map(int, row)) for row in cells(page, "test-confusion").values()] == confusion

        assert page.locator("h1").inner_text() == f"Predicting “{LABEL}”"
        assert COLUMN in page.locator("svg text").all_text_contents()
        assert RARE in cells(page, "classes")
        assert page.locator("script, img, b, i, u").count() == 0
        assert page.evaluate("window.ran") is None
