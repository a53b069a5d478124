"""The result of `diagnose`, as plain data."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..formulas.vectors import Indices
from .mesh import Mesh


@dataclass(frozen=True, eq=False, repr=False)
class Finding:
    """One kind of fault. `faces` are rows of `mesh.faces`, and `lesson` is a notebook's name.

    `repair` is the call that mends it, or None if only a modeling program can.
    `edges` are `(n, 2)` vertex numbers, for a fault that lies along edges.
    """

    kind: str
    title: str
    faces: Indices
    message: str
    lesson: str
    repair: str | None
    edges: Indices | None = None

    @property
    def extent(self) -> str:
        return counted(len(self.faces), "face")

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.extent}"

    @property
    def advice(self) -> str:
        repair = f"Repair: {self.repair}" if self.repair else "No repair here mends it"
        return f"{repair}. Lesson: {self.lesson}."

    def __repr__(self) -> str:
        return f"{self.heading}. {self.message} {self.advice}"


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """What is wrong with a mesh, gravest first. `notes` name what looks odd, but is no fault."""

    mesh: Mesh
    findings: tuple[Finding, ...]
    notes: tuple[str, ...] = ()

    @property
    def clean(self) -> bool:
        return not self.findings

    @property
    def kinds(self) -> list[str]:
        return [finding.kind for finding in self.findings]

    @property
    def summary(self) -> str:
        faults = "No faults" if self.clean else counted(len(self.findings), "fault")
        return f"{faults} found in {counted(len(self.mesh.faces), 'triangle')}."

    @property
    def lines(self) -> list[str]:
        """The summary, then a paragraph for each finding and each note."""
        findings = [f"{number}. {finding}" for number, finding in enumerate(self.findings, 1)]
        return [self.summary, *findings, *(f"Note: {note}" for note in self.notes)]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __getitem__(self, kind: str) -> Finding:
        if kind not in self.kinds:
            raise KeyError(f"{kind!r} was not found in this mesh; its faults are {self.kinds}")
        return self.findings[self.kinds.index(kind)]

    def __contains__(self, kind: str) -> bool:
        return kind in self.kinds

    def __repr__(self) -> str:
        return "\n".join(textwrap.fill(line, 88, subsequent_indent="   ") for line in self.lines)

    def _ipython_display_(self) -> None:
        from ..course.own_mesh_views import display_report

        display_report(self)


def counted(count: int | np.integer, one: str, many: str = "") -> str:
    """As in "1 face" and "1,200 faces"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
