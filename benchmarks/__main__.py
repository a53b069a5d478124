"""`python -m benchmarks [section ...]`: a section is any module here that defines `run()`."""

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def sections() -> list[str]:
    """Found by reading, since importing a section loads its peers."""
    sources = {path.stem: path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*.py"))}
    return [name for name, source in sources.items() if re.search(r"^def run\(", source, re.M)]


def main() -> int:
    known = sections()
    parser = argparse.ArgumentParser("python -m benchmarks", description="Print Markdown tables.")
    parser.add_argument("section", nargs="*", help=f"any of {', '.join(known)}; by default all")
    chosen = parser.parse_args().section or known
    if unknown := set(chosen) - set(known):
        parser.error(f"there is no section {min(unknown)!r}; choose from {', '.join(known)}")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    failed = []
    for name in chosen:
        print(f"\n## {name}\n", flush=True)
        # A process each, so that no section inherits another's memory, threads or crash.
        script = f"from benchmarks.{name} import run; run()"
        if subprocess.run([sys.executable, "-c", script], cwd=HERE.parent).returncode:
            failed.append(name)
    if failed:
        print(f"\nThese sections failed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
