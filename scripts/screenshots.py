"""Make screenshots/ from the demo: `python -m scripts.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from memclean.demo.bundle import living_in, unpack
from memclean.workflow.request import Request
from scripts.driver import running_app
from scripts.picture import save_png
from scripts.scenes import NOW, SCENES, Scene, play

FOLDER = Path(__file__).parent.parent / "screenshots"


async def picture_of(scene: Scene) -> str:
    with TemporaryDirectory() as folder, living_in(Path(folder)) as home:
        request = Request(str(unpack("notes", home, NOW)), now=NOW)
        async with running_app(request, scene.size) as person:
            await play(scene, person)
            return person.app.export_screenshot()


def main() -> None:
    for name, scene in SCENES.items():
        save_png(asyncio.run(picture_of(scene)), FOLDER / f"{name}.png")
        print(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
