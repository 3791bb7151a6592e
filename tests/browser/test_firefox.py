"""The main gestures in a second browser."""

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import serving
from tests.browser.hosts import program

# With no names to resolve, Firefox's own services cannot call home.
LOOPBACK_ONLY = {"network.proxy.type": 0, "network.dns.disabled": True}
PIXELS = """const [x, y] = arguments;
const plot = document.querySelector('[data-chart="margin"] .svm-plot');
const [{xaxis, yaxis}, box] = [plot._fullLayout, plot.getBoundingClientRect()];
return [box.left + xaxis._offset + xaxis.c2p(x), box.top + yaxis._offset + yaxis.c2p(y)].map(Math.round);"""
ERRORS = """if (document.querySelector(".svm-stage")?.dataset.busy !== "false") return null;
const rows = [...document.querySelectorAll(".svm-readouts > div")];
return rows.find(row => row.firstChild.textContent === "Errors")?.lastChild.textContent;"""
HEATMAP = """if (document.querySelector(".svm-stage")?.dataset.busy !== "false") return null;
const plot = document.querySelector('[data-chart="validation"] .svm-plot');
return plot?.data && [...plot.data[0].z].flatMap(row => [...row]);"""


@pytest.fixture
def firefox(monkeypatch):
    # Selenium is given both programs, and may neither fetch one nor report its use.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    for name, value in LOOPBACK_ONLY.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1366, 900)
        yield driver


def test_firefox_drags_uploads_and_reads_a_chart(firefox, tmp_path):
    wait = WebDriverWait(firefox, 120)
    with serving() as server:
        firefox.get(f"{server.url}/margin?data=separable&points=60_-1.5_1.5_1")
        errors = int(wait.until(lambda _: firefox.execute_script(ERRORS)))

        drag = ActionChains(firefox)
        pointer = drag.w3c_actions.pointer_action
        pointer.move_to_location(*firefox.execute_script(PIXELS, -1.5, 1.5)).pointer_down()
        for place in ((-1.4, 0), (-1.5, -1.4)):
            pointer.move_to_location(*firefox.execute_script(PIXELS, *place))
        pointer.pointer_up()
        drag.perform()
        wait.until(lambda _: firefox.execute_script(ERRORS) == str(errors + 1))

        # The classes are far apart, so the best cell is right about every row.
        rows = [f"{row % 2 * 10 + row / 50},{row * 7 % 13},{'ab'[row % 2]}" for row in range(60)]
        (tmp_path / "apart.csv").write_text("\n".join(["x,y,kind", *rows]))
        firefox.get(server.url)
        wait.until(lambda _: firefox.execute_script(ERRORS))
        firefox.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(tmp_path / "apart.csv"))
        scores = wait.until(lambda _: firefox.execute_script(HEATMAP))
        assert "data=upload" in firefox.current_url
        assert max(scores) == pytest.approx(1)
        assert "Traceback" not in server.log
