"""How long `load` takes beside trimesh, in each format. Run: `python -m benchmarks.loading`."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lessons import Mesh, shapes, vertex_normals
from lessons.models.files import load, save

SEGMENTS = {"1k": 32, "70k": 265, "1M": 1000}  # of a torus, which has their square in triangles
CLOCK = time.perf_counter if sys.platform == "win32" else time.process_time  # coarse on Windows

# A row's name, the file's name, and how trimesh is to write it.
FORMATS = {
    "OBJ": ("plain.obj", {"include_normals": False}),
    "STL, binary": ("binary.stl", {}),
    "STL, text": ("text.stl", {"file_type": "stl_ascii"}),
    "PLY, binary, normals": ("binary.ply", {"vertex_normal": True}),
    "PLY, text, normals": ("text.ply", {"vertex_normal": True, "encoding": "ascii"}),
    "OFF": ("plain.off", {}),
    "GLB, normals": ("model.glb", {"include_normals": True}),
    "glTF, normals": ("model.gltf", {"include_normals": True}),
}

FIRST_PICTURE = """
import sys, time, psutil
from lessons import Scene, diagnose, render
from lessons.models.files import load
start = time.perf_counter()
mesh = load(sys.argv[1])
loaded = time.perf_counter()
render(Scene(mesh))
drawn = time.perf_counter()
diagnose(mesh)
diagnosed = time.perf_counter()
if sys.platform == "linux":
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
else:
    peak = getattr(psutil.Process().memory_info(), "peak_wset", "nan")
print(loaded - start, drawn - start, diagnosed - start, peak)
"""


def files(mesh: Mesh, folder: Path) -> Iterator[tuple[str, Path]]:
    """The mesh in each format. trimesh writes all but the last."""
    import trimesh

    normals = vertex_normals(mesh.vertices, mesh.faces)
    theirs = trimesh.Trimesh(mesh.vertices, mesh.faces, vertex_normals=normals, process=False)
    for row, (name, options) in FORMATS.items():
        theirs.export(str(folder / name), **options)  # type: ignore[arg-type]
        yield row, folder / name
    save(mesh, folder / "full.obj")
    yield "OBJ, normals, UVs", folder / "full.obj"


def quickest(*jobs: Callable[[], object]) -> list[float]:
    """The least processor time of each job, in ms, from taking turns for about a second."""
    best, spent = [float("inf")] * len(jobs), 0.0
    while spent < 1:
        for index, job in enumerate(jobs):
            start = CLOCK()
            job()
            took = CLOCK() - start
            best[index], spent = min(best[index], 1000 * took), spent + took
    return best


def first_picture(path: Path) -> str:
    """Seconds to the mesh, its picture and its diagnosis, and peak memory, in a fresh Python."""
    output = subprocess.check_output([sys.executable, "-c", FIRST_PICTURE, path], text=True)
    loaded, drawn, diagnosed, peak = map(float, output.split())
    return f"{loaded:.2f} | {drawn:.2f} | {diagnosed:.2f} | {peak / 1e6:.0f}"


def run(sizes: tuple[str, ...] = tuple(SEGMENTS)) -> None:
    """Print the tables, in Markdown. A ratio above 1 means that `load` is the quicker."""
    import trimesh

    print("| Format | Triangles | `load`, ms | trimesh, ms | Ratio | `process=False`, ms | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    pictures = []
    for size in sizes:
        with TemporaryDirectory() as folder:
            for row, path in files(shapes.torus(SEGMENTS[size]), Path(folder)):
                theirs = partial(trimesh.load_mesh, path)
                us, usual, raw = quickest(
                    partial(load, path), theirs, partial(theirs, process=False)
                )
                print(
                    f"| {row} | {size} | {us:.2f} | {usual:.2f} | {usual / us:.1f}× "
                    f"| {raw:.2f} | {raw / us:.1f}× |",
                    flush=True,
                )
                if row.startswith("OBJ") or row == "STL, text":
                    pictures.append(f"| {row} | {size} | {first_picture(path)} |")
    print("\n| From a fresh Python | Triangles | Loaded, s | Drawn, s | Diagnosed, s | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|", *pictures, sep="\n")


if __name__ == "__main__":
    run(tuple(sys.argv[1:] or SEGMENTS))
