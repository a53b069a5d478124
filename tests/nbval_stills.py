"""A pytest plugin that has nbval compare what a saved notebook holds, but for its pictures.

Saved notebooks have no widgets. A picture's bytes vary with the library that encoded it, and the
markup of code with the version of Pygments.
"""

import re

from nbval.plugin import IPyNbCell

from lessons.launcher.course import without_widgets

PICTURE = re.compile(r"""(?<=src=")data:image/[^"]*|(?<=src=')data:image/[^']*""")
COLORING = re.compile(r'<span class="\w+">|</span>')


def comparable(outputs):
    outputs = without_widgets(outputs)
    for data in (output.get("data", {}) for output in outputs):
        if "text/html" in data:
            plain = COLORING.sub("", PICTURE.sub("picture", data["text/html"]))
            data["text/html"] = plain.replace("&quot;", '"').replace("&#39;", "'")
    return outputs


def pytest_itemcollected(item):
    if isinstance(item, IPyNbCell):
        compare = item.compare_outputs
        item.compare_outputs = lambda new, saved: compare(comparable(new), comparable(saved))


def pytest_runtest_call(item):
    """Number the cells as a front end does. nbval gives them all the number 1."""
    if isinstance(item, IPyNbCell):
        item.parent.kernel.kc.execute("get_ipython().execution_count += 1", silent=True)
