"""What a fresh kernel waits for."""

from statistics import median

from .measuring import figure, in_new_process, table

STEPS = {
    "`import numpy`": "import numpy",
    "`import lessons`": "import lessons",
    "`from lessons import render`": "from lessons import render",
    "`from lessons import explore`": "from lessons import explore",
    "From `import` to a first PNG": (
        "from lessons import Scene, render, shapes; render(Scene(shapes.torus())).png()"
    ),
    "`import trimesh`": "import trimesh",
    "`import pyvista`": "import pyvista",
    "`import mpl_toolkits.mplot3d`": "import mpl_toolkits.mplot3d",
}


def run() -> None:
    print("The median of five new processes, without Python's own start.\n")
    table(["Step", "ms"], ([name, figure(cold(code))] for name, code in STEPS.items()))


def cold(code: str) -> float:
    script = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
    return 1000 * median(in_new_process(script)[0] for _ in range(5))
