"""`python -m scripts.screenshots` takes the README's pictures from a real JupyterLab."""

import io

from PIL import Image, ImageOps
from playwright.sync_api import expect

import kkgames as kk
from scripts.environments import ROOT
from tests.browser.lab import KEY_FOR, Lab, Widget
from tests.browser.page import lab_page

PICTURES = ROOT / "docs" / "pictures"
Frames = list[Image.Image]


def shot(widget: Widget) -> Image.Image:
    widget.page.mouse.move(0, 0)
    widget.page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(widget.root.screenshot())).convert("RGB")


def knight(lab: Lab) -> Frames:
    level, game = kk.load_level(6), lab.run("kk.play(kk.load_levels())")
    game.pick("Level", f"6. {level.title}")
    game.shows("Level 6 of")
    frames = [shot(game)]
    for steps, cell in enumerate((level.route() or [])[1:-1], 1):
        game.click(cell, level.shape)
        game.shows(f"Steps\n{steps}")
        frames.append(shot(game))
    return frames


def chase(lab: Lab) -> Frames:
    twin, game = kk.MazeGame(kk.load_maze("gournia")), lab.run("kk.play(kk.load_maze('gournia'))")
    game.switch("Rate my moves").check()
    frames = []
    for _ in range(10):
        game.press(KEY_FOR[move := kk.players.direct(twin)])
        twin.move(move)
        twin.move(kk.players.lookahead(twin))
        game.shows(f"move {len(twin.history) + 1}")
        frames.append(shot(game))
    return frames


def search(lab: Lab) -> Frames:
    explorer = lab.run("kk.explore(kk.load_maze('malia'), 'dijkstra')")
    frames = []
    for keys in [["ArrowDown"] * 3 + ["ArrowRight"]] * 7 + [["End"]]:
        before = explorer.status.inner_text()
        explorer.press(*keys)
        lab.evaluate("0")
        expect(explorer.status).not_to_have_text(before)
        frames.append(shot(explorer))
    return frames


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with lab_page() as lab:
        scenes = {"knight": knight(lab), "maze": chase(lab), "search": search(lab)}
    for name, frames in scenes.items():
        frames[len(frames) * 2 // 3].save(PICTURES / f"{name}.png", optimize=True)
    tour = [frame for frames in scenes.values() for frame in frames]
    size = max(frame.width for frame in tour), max(frame.height for frame in tour)
    first, *rest = (ImageOps.pad(frame, size, color="white", centering=(0, 0)) for frame in tour)
    first.save(PICTURES / "tour.gif", save_all=True, append_images=rest, duration=800, loop=0)


if __name__ == "__main__":
    main()
