"""Make screenshots/ from the demo: `python -m scripts.screenshots`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from memclean.demo.bundle import living_in
from memclean.workflow.demo import prepare
from memclean.workflow.request import Request
from scripts.driver import Person, running_app
from scripts.picture import save_gif, save_png
from scripts.scenes import NOW, SCENES, Scene, play
from scripts.walk import WALK, steps

FOLDER = Path(__file__).parent.parent / "screenshots"
_RECORDED_SIZE = (120, 30)
_TO_READ, _TO_GLANCE, _AT_END = 3000, 1600, 5000


@asynccontextmanager
async def demo(size: tuple[int, int]) -> AsyncIterator[Person]:
    with TemporaryDirectory() as folder, living_in(Path(folder)) as home:
        request = Request(str(prepare("notes", home, NOW)), now=NOW)
        async with running_app(request, size) as person:
            yield person


async def picture_of(scene: Scene) -> str:
    async with demo(scene.size) as person:
        await play(scene, person)
        return person.app.export_screenshot()


async def recording() -> list[tuple[str, int]]:
    """Return a frame before each recorded decision, and one before its confirmation."""
    frames = []
    async with demo(_RECORDED_SIZE) as person:
        for decision in WALK:
            is_first = True
            async for key in steps(person, decision):
                if decision.is_recorded and (is_first or key in ("y", "ctrl+s")):
                    shown = _TO_READ if is_first else _TO_GLANCE
                    frames.append((person.app.export_screenshot(), shown))
                is_first = False
        frames.append((person.app.export_screenshot(), _AT_END))
    return frames


def main() -> None:
    for name, scene in SCENES.items():
        save_png(asyncio.run(picture_of(scene)), FOLDER / f"{name}.png")
    save_gif(asyncio.run(recording()), FOLDER / "clean-up.gif")


if __name__ == "__main__":
    main()
