"""Answers as learners write them, kept as text so that each is compiled as a notebook's would be.

`answers_points` and `answers_meshes` fill RIGHT and WRONG.
"""

import linecache
import math
import textwrap
from collections import defaultdict

import numpy as np

import lessons

RIGHT, WRONG = defaultdict(list), defaultdict(dict)
GIVEN = {
    "np": np,
    "math": math,
    "inv": np.linalg.inv,
    "norm": np.linalg.norm,
    "unit": lambda v: v / np.linalg.norm(v, axis=-1, keepdims=True),
    "dots": lambda a, b: (a * b).sum(axis=-1),
    "lessons": lessons,
    "__name__": "notebook",
}


def written(head, body, **more):
    """The function `def head:` with this body. A single expression is returned."""
    body = textwrap.dedent(body).strip()
    body = body if "return" in body or "\n" in body else f"return {body}"
    text = f"def {head}:\n{textwrap.indent(body, '    ')}\n"
    filename, namespace = f"<cell {hash(text)}>", GIVEN | more
    linecache.cache[filename] = len(text), None, text.splitlines(True), filename
    exec(compile(text, filename, "exec"), namespace)
    fn = namespace[head.partition("(")[0]]
    fn.text = text
    return fn


def answers(head, right, wrong):
    name = head.partition("(")[0]
    RIGHT[name] = [written(head, body) for body in right]
    for mistake, bodies in wrong.items():
        WRONG[name][mistake] = [written(head, body) for body in bodies]


def edited(bodies, *changes):
    """The first body with the first (old, new) change, the second with the second."""
    for body, (old, _) in zip(bodies, changes, strict=True):
        assert old in body, old
    return [body.replace(*change) for body, change in zip(bodies, changes, strict=True)]
