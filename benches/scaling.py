"""How the cost of a no-op, of `plan` and of `gc` grows with the tools and with the projects."""

from dataclasses import dataclass, replace
from pathlib import Path

from . import channel
from .installers import Reach
from .process import say
from .results import Results

COMMANDS = ("apply", "plan", "gc")


@dataclass(frozen=True)
class Shape:
    name: str
    tools: int
    projects: int


BASE = Shape("5 tools", tools=5, projects=1)
MORE_TOOLS = Shape("50 tools", tools=50, projects=1)
MORE_PROJECTS = Shape("100 projects", tools=5, projects=100)
SHAPES = (BASE, MORE_TOOLS, MORE_PROJECTS)


def measure(executable: Path, folder: Path, results: Results, rounds: int) -> None:
    tools = [f"tiny{number}" for number in range(max(s.tools + s.projects for s in SHAPES))]
    channel.write_channel(folder / "channel", tools)
    commands = {}
    for shape in SHAPES:
        say(f"Preparing {shape.name}")
        reach = Reach(executable, folder / f"{shape.tools}x{shape.projects}")
        reach.reset()
        # Neighbours share all their tools but one, so the store grows with the projects too.
        projects = [
            _apply(reach, number, tools[number : number + shape.tools], folder / "channel")
            for number in range(shape.projects)
        ]
        # After this, every timed `gc` has the same work: to find that all is in use.
        reach.command(projects[0], "gc").run()
        reach.command(projects[0], "plan", "--check").run()
        commands[shape.name] = {name: reach.command(projects[0], name) for name in COMMANDS}
    for name in COMMANDS:
        trials = {shape: each[name].time for shape, each in commands.items()}
        results.interleave(f"scaling of {name}", trials, rounds)


def _apply(reach: Reach, number: int, tools: list[str], mirror: Path) -> Path:
    project = reach.root / f"project-{number}"
    project.mkdir()
    (project / "reach.yaml").write_text(channel.manifest(tools))
    apply = reach.command(project, "apply", "--trust")
    replace(apply, environment=reach.environment() | {"REACH_CONDA_MIRROR": mirror.as_uri()}).run()
    return project
