"""`python -m scripts.other_browsers [firefox] [webkit]`: a short run of the widgets in each.

It plays both games, steps the explorer and draws in the editor, in JupyterLab and on the site,
where it also finds the work after a reload. It needs Selenium, the browsers' drivers on PATH,
and a display for WebKit: `python -m scripts.check_versions browsers` sees to those.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import nbformat
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver

import kkgames as kk
from kkgames.boards.cells import Cell
from kkgames.drawing.marks import fit
from kkgames.drawing.shapes import centre, frame
from scripts.environments import ROOT, run
from tests.browser.lab import KEY_FOR, PANEL, SCREENSHOTS
from tests.browser.server import serve, wait_for
from tests.classroom.site.pyodide_for_tests import distribution
from tests.classroom.site.web_space import web_space

NAME = "short-run.ipynb"
PATIENCE = 150  # seconds
WIDGET = "document.querySelector('.jp-Notebook .kk[role=group]')"


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Notebook:
    """A notebook of one cell, and the widget that it shows."""

    def __init__(self, driver: WebDriver, address: str) -> None:
        self.driver = driver
        driver.get(address)
        self.until("window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel")
        self.until("!document.querySelector('#jupyterlab-splash')")

    def until(self, condition: str) -> None:
        wait_for(lambda: self.driver.execute_script(f"return !!({condition})"), condition, PATIENCE)

    def shows(self, text: str) -> None:
        self.until(f"{WIDGET}?.innerText.includes({json.dumps(text)})")

    def run(self, source: str, text: str) -> None:
        script = f"{PANEL}.content.activeCell.model.sharedModel.setSource(arguments[0]);"
        script += "window.jupyterapp.commands.execute('notebook:run-cell')"
        self.driver.execute_script(script, f"import kkgames as kk; {source}")
        self.shows(text)
        # The middle of the board is painted.
        self.until(
            f"((c) => c?.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[3])"
            f"({WIDGET}.querySelector('canvas'))"
        )

    def click(self, cell: Cell, shape: tuple[int, int]) -> None:
        canvas = self.driver.find_element("css selector", ".kk canvas")
        width, height = canvas.size["width"], canvas.size["height"]
        scale, dx, dy = fit(frame(shape), width, height)
        x, y = scale * centre(cell)[0] + dx - width / 2, scale * centre(cell)[1] + dy - height / 2
        webdriver.ActionChains(self.driver).move_to_element_with_offset(
            canvas, x, y
        ).click().perform()

    def press(self, *keys: str) -> None:
        self.driver.execute_script(f"{WIDGET}.querySelector('canvas').focus()")
        codes = [getattr(Keys, key.upper().replace("ARROW", "ARROW_")) for key in keys]
        webdriver.ActionChains(self.driver).send_keys(*codes).perform()

    def button(self, name: str) -> None:
        self.driver.find_element("xpath", f"//button[normalize-space()='{name}']").click()


def short_run(notebook: Notebook, screenshot: Callable[[str], object]) -> None:
    level = kk.load_level(1)
    notebook.run("kk.play(kk.load_levels())", "Level 1 of")
    for cell in level.route()[1:]:
        notebook.click(cell, level.shape)
    notebook.shows("Level 2 of")
    screenshot("knight")

    lines = json.loads((ROOT / "tests/games/winning_lines.json").read_text())
    notebook.run("kk.play(kk.load_maze('knossos'))", "You are Theseus")
    notebook.press(*(KEY_FOR[move] for move in lines["knossos"]["theseus"]))
    notebook.shows("Theseus wins")
    screenshot("maze")

    notebook.run("kk.explore(kk.load_level(2), 'bfs')", "Play")
    before = notebook.driver.execute_script(f"return {WIDGET}.querySelector('canvas').toDataURL()")
    notebook.press(*["ArrowRight"] * 8)
    notebook.until(f"{WIDGET}.querySelector('canvas').toDataURL() !== {json.dumps(before)}")
    screenshot("explorer")

    notebook.run("kk.edit(kk.load_level(1))", "The shortest route takes")
    notebook.button("Knight")
    notebook.click((0, 0), level.shape)
    notebook.shows("starts in the zone")
    screenshot("editor")


def check(name: str, driver: WebDriver, scratch: Path) -> None:
    def screenshots(place: str) -> Callable[[str], object]:
        return lambda what: driver.save_screenshot(str(SCREENSHOTS / f"{name}-{place}-{what}.png"))

    driver.set_window_size(1400, 1000)
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server:
        shutil.copy(scratch / NAME, server.folder)
        short_run(
            Notebook(driver, f"{server.url}lab/tree/{NAME}?token={server.token}"),
            screenshots("lab"),
        )
        driver.execute_script(f"{PANEL}.context.model.dirty = false")
    print(f"{name} {driver.capabilities['browserVersion']}: passed in JupyterLab", flush=True)

    with web_space(scratch / "site") as space:
        address = f"{space.url}lab/index.html?path={NAME}"
        notebook = Notebook(driver, address)
        short_run(notebook, screenshots("site"))
        notebook.until(f"!{PANEL}.context.model.dirty")
        driver.get(f"{space.url}index.html")
        notebook.until("document.querySelector('.saved')")
        screenshots("site")("front")
        Notebook(driver, address).until(f"{PANEL}.model.toString().includes('kk.edit(')")
    print(f"{name}: passed on the site", flush=True)


def main(names: list[str]) -> None:
    browsers = {"firefox": firefox, "webkit": webkit}
    if not set(names) <= set(browsers):
        sys.exit(__doc__)
    os.environ["SE_OFFLINE"] = "true"
    SCREENSHOTS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("")])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, scratch / NAME)
        options = ["--pyodide", distribution(), "--add", scratch / NAME]
        run(sys.executable, "-m", "kkgames", "site", scratch / "site", *options)
        for name in names or browsers:
            with browsers[name]() as driver:
                try:
                    check(name, driver, scratch)
                except Exception:
                    driver.save_screenshot(str(SCREENSHOTS / f"{name}-failed.png"))
                    raise


if __name__ == "__main__":
    main(sys.argv[1:])
