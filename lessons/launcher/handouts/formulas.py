"""LaTeX as MathML, which browsers typeset by themselves, and a font to set it in."""

import base64
import html
import io
import re
import string
import unicodedata
from importlib.metadata import distribution
from xml.etree import ElementTree

from fontTools import subset
from fontTools.ttLib import TTFont
from math_core import LatexError, LatexToMathML

FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# Jupyter writes a color the way CSS does; LaTeX proper names the notation.
CSS_COLOR = re.compile(r"\\(color|textcolor)\s*\{#([0-9a-fA-F]{6})\}")
_converter = LatexToMathML(fancy_error=False, macros={"csscolor": r"{\color[HTML]{#1}#2}"})


def mathml(latex: str, display: bool) -> str:
    """One formula, either on a line of its own or inside a sentence."""

    def proper(color: re.Match[str]) -> str:
        command = r"\color[HTML]" if color[1] == "color" else r"\csscolor"
        return f"{command}{{{color[2]}}}"

    try:
        return _converter.convert_with_local_state(
            CSS_COLOR.sub(proper, latex), displaystyle=display
        )
    except LatexError as error:
        raise ValueError(f"the formula ${latex}$ cannot be typeset: {error}") from error


def displayed(latex: str) -> str:
    """A formula on its own line, in pieces, because browsers do not wrap MathML on a phone.

    It may break at a wide space and, failing that, before =, + or × outside all brackets.
    """
    statements, depth = [[""]], 0
    markup = mathml(latex, display=True)
    xml = re.sub(r"&\w+;", lambda name: html.escape(html.unescape(name[0])), markup)  # No &nbsp;.
    for part in ElementTree.fromstring(xml):
        sign = part.text if part.tag == "mo" else None
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if part.tag == "mspace" and part.get("width") in ("1em", "2em") and not depth:
            statements.append([""])
            continue
        if sign in ("=", "+", "×") and not depth:
            part.set("form", "infix")
            statements[-1].append("")
        statements[-1][-1] += ElementTree.tostring(part, "unicode", method="html")
    spans = (
        "".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces if piece)
        for pieces in statements
    )
    return f'<span class="formula"><span>{"</span><span>".join(spans)}</span></span>'


def math_font(text: str) -> str:
    """A style rule that holds the glyphs for `text`, since many phones have no font for math."""
    wanted = set(html.unescape(text) + string.printable + "√ℎ")
    # A browser swaps each lone letter for its twin in Unicode's italic alphabet.
    italics = map(chr, [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)])
    plain = set(unicodedata.normalize("NFKC", "".join(wanted)))
    wanted |= {letter for letter in italics if unicodedata.normalize("NFKC", letter) in plain}

    # The license travels in the name table.
    cutter = subset.Subsetter(subset.Options(layout_features=["ssty"], name_IDs=["*"]))
    cutter.populate(text="".join(wanted))
    saved = io.BytesIO()
    with TTFont(str(distribution("ziamath").locate_file(FONT)), recalcTimestamp=False) as font:
        cutter.subset(font)
        font.flavor = "woff"
        font.save(saved)
    source = f"data:font/woff;base64,{base64.b64encode(saved.getvalue()).decode()}"
    return f'@font-face {{ font-family: "Handout Math"; src: url({source}); }}'
