"""Copy the course to a folder of your own, and open it in JupyterLab."""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from .course import course_notebooks
from .delivery import deliver
from .lab import open_lab


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "lessons",
        usage="lessons [DIR] [--copy-only | --newer | --handouts] [-- JupyterLab options]",
        description=f"{__doc__} Notebooks that are already there are never changed.",
        epilog="What follows -- goes to JupyterLab: lessons -- --no-browser --port 8890",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", default="shading-lessons", help="default: %(default)s"
    )
    instead = parser.add_mutually_exclusive_group()
    for flag, purpose in {
        "--copy-only": "copy the missing notebooks, and stop",
        "--newer": "also put newer versions of your notebooks beside them, and stop",
        "--handouts": "write the course as web pages into DIR/handouts, and stop",
    }.items():
        instead.add_argument(flag, action="store_true", help=purpose)
    return parser


def _as_typed(*arguments: str) -> str:
    """The `lessons` command with these arguments, in a form that this shell can run."""
    found = shutil.which("lessons")
    on_path = found is not None and Path(found).parent == Path(sys.executable).parent
    on_path = on_path and "UV" not in os.environ  # `uv run` changes PATH for one command only.
    words = [*(["lessons"] if on_path else [sys.executable, "-m", "lessons"]), *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _copy(folder: Path, with_newer: bool) -> None:
    delivery = deliver(folder, with_newer)
    if count := len(delivery.copied):
        print(f"Copied {delivery.copied[0] if count == 1 else f'{count} notebooks'} to {folder}")
    else:
        print(f"Your notebooks are in {folder}")
    for heading, names in {
        "This release's versions are now beside yours:": delivery.beside,
        "A newer version is available of:": delivery.newer,
        "These differ from this release, by your edits or by their age:": delivery.unrecorded,
    }.items():
        if names:
            print(heading, *names, sep="\n  ")
    if delivery.newer or delivery.unrecorded:
        print("Your copies are untouched. To put this release's versions beside them, run:")
        print(" ", _as_typed(str(folder), "--newer"))
    elif with_newer and not delivery.beside:
        print("None has a newer version.")
    if delivery.trouble:
        print(f"lessons: {delivery.trouble}", file=sys.stderr)


def _handouts(folder: Path) -> int:
    from .handouts import write_handouts

    kept = write_handouts(course_notebooks(), folder)
    for path in kept:
        print(
            f"lessons: {path} was edited or is not a handout, so it is left as it is."
            " Move it away to get that page.",
            file=sys.stderr,
        )
    print(f"The handouts begin at {folder / 'index.html'}")
    return 1 if kept else 0


def main(arguments: list[str] | None = None) -> int:
    """Run the `lessons` command, and return its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    split = words.index("--") if "--" in words else len(words)
    parser, lab_options = _parser(), words[split + 1 :]
    options, unknown = parser.parse_known_args(words[:split])
    if unknown:
        parser.error(f"cannot use {shlex.join(unknown)}: give one DIR, and Lab's options after --")
    stops = options.copy_only or options.newer or options.handouts
    if stops and lab_options:
        parser.error(f"JupyterLab would not start, so {shlex.join(lab_options)} has no use")

    folder = Path(os.path.expanduser(options.folder)).absolute()
    try:
        if options.handouts:
            return _handouts(folder / "handouts")
        _copy(folder, options.newer)
        return 0 if stops else open_lab(folder, lab_options)
    except (OSError, ValueError) as error:
        print(f"lessons: {error}", file=sys.stderr)
        return 1
