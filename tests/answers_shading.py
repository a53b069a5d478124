"""Right and wrong answers for the exercises on blending, highlights and shaders."""

from answers import answers, edited

AREAS = [
    """
    def area(p, q, r):
        return norm(np.cross(q - p, r - p), axis=-1) / 2
    return np.stack([area(p, b, c), area(p, c, a), area(p, a, b)], -1) / area(a, b, c)[..., None]
    """,
    """
    u, v, w = (norm(np.cross(q - p, r - p)) for q, r in [(b, c), (c, a), (a, b)])
    whole = u + v + w
    return [u / whole, v / whole, w / whole]
    """,
]
answers(
    "barycentric(p, a, b, c)",
    [*AREAS, "u, v = np.linalg.lstsq(np.c_[b - a, c - a], p - a)[0]; return 1 - u - v, u, v"],
    {
        "weights on the wrong corners": edited(
            AREAS, ("b, c), area(p, c, a)", "c, a), area(p, b, c)"), ("u, v, w =", "v, w, u =")
        ),
        "not divided by the area": edited(
            AREAS, (" / area(a, b, c)[..., None]", ""), (" / whole", "")
        ),
        "half forgotten": edited(
            AREAS, ("-1) / area", "-1) / 2 / area"), ("u + v + w", "(u + v + w) / 2")
        ),
        "plain average": ["np.ones_like(p) / 3", "[1 / 3] * 3"],
        "distances for areas": [
            "d = np.stack([norm(q - p, axis=-1) for q in (a, b, c)], -1); "
            "return d / d.sum(-1)[..., None]",
            "d = [1 / math.dist(p, q) for q in (a, b, c)]; return [x / sum(d) for x in d]",
        ],
        "two weights": edited(AREAS, ("area(p, b, c), ", ""), ("u / whole, ", "")),
    },
)

BLENDS = ["w[..., :1] * a + w[..., 1:2] * b + w[..., 2:] * c", "w[0] * a + w[1] * b + w[2] * c"]
SWAPPED = edited(
    BLENDS,
    ("a + w[..., 1:2] * b", "b + w[..., 1:2] * a"),
    (BLENDS[1], "w[2] * a + w[0] * b + w[1] * c"),
)
answers(
    "blend(w, a, b, c)",
    [*BLENDS, "w @ np.array([a, b, c])", "np.sum([w[0] * a, w[1] * b, w[2] * c], axis=0)"],
    {
        "weights on the wrong corners": SWAPPED,
        "plain average": ["(a + b + c) / 3", "[sum(three) / 3 for three in zip(a, b, c)]"],
        "divided by three": [f"({body}) / 3" for body in BLENDS],
        "weights on the channels": ["w * a + w * b + w * c", "np.array([a, b, c]) @ w"],
        "normalized": [f"unit({body})" for body in BLENDS],
    },
)

answers(
    "smooth_normal(w, a, b, c)",
    [*(f"unit({body})" for body in BLENDS), "n = lessons.blend(w, a, b, c); return n / norm(n)"],
    {
        "not renormalized": BLENDS,
        "weights on the wrong corners": [f"unit({body})" for body in SWAPPED],
        "plain average": ["unit(a + b + c)", "np.mean([a, b, c], axis=0)"],
    },
)

LERPS = [
    """
    u, v = np.asarray(u)[..., None], np.asarray(v)[..., None]
    return (1 - u) * (1 - v) * a + u * (1 - v) * b + (1 - u) * v * c + u * v * d
    """,
    """
    near, far = a + u * (b - a), c + u * (d - c)
    return near + v * (far - near)
    """,
]
answers(
    "bilinear(u, v, a, b, c, d)",
    [
        *LERPS,
        "[np.interp(v, [0, 1], [p + u * (q - p), r + u * (s - r)]) "
        "for p, q, r, s in zip(a, b, c, d)]",
    ],
    {
        "u and v swapped": edited(
            LERPS, ("u, v =", "v, u ="), ("near, far =", "b, c = c, b; near, far =")
        ),
        "ends swapped": edited(LERPS, ("u, v = ", "u, v = 1 - "), ("near, far =", "far, near =")),
        "weights on the wrong corners": edited(
            LERPS, ("c + u * v * d", "d + u * v * c"), ("c + u * (d - c)", "d + u * (c - d)")
        ),
        "plain average": ["(a + b + c + d) / 4", "np.mean([a, b, c, d], axis=0)"],
        "two triangles": [
            "a + u * (b - a) + v * (d - b) if u > v else a + v * (c - a) + u * (d - c)",
            "a + u * (b - a) + v * (c - a) if u + v < 1 "
            "else d + (1 - u) * (c - d) + (1 - v) * (b - d)",
        ],
        "fourth corner ignored": [
            "a + u * (b - a) + v * (c - a)",
            "(1 - u - v) * a + u * b + v * c",
        ],
    },
)

PHONG = ["dots(2 * dots(n, l)[..., None] * n - l, v)", "np.dot(2 * np.dot(n, l) * n - l, v)"]
BLINN = ["dots(n, unit(l + v))", "np.dot(n, (l + v) / norm(l + v))"]


def glints(cosines):
    return [
        f"np.where(dots(n, l) > 0, np.maximum(0, {cosines[0]}) ** s, 0)",
        f"if n @ l <= 0:\n    return 0\nreturn max(0, {cosines[1]}) ** s",
    ]


def either_model(cosines):
    right = glints(cosines)
    return {
        "shines from behind": edited(right, ("dots(n, l) > 0", "True"), ("n @ l <= 0", "False")),
        "exponent left out": edited(right, (" ** s", ""), (" ** s", "")),
        "multiplied by the shininess": edited(right, ("** s", "* s"), ("** s", "* s")),
        "scaled by N·L": edited(right, ("** s", "** s * dots(n, l)"), ("** s", "** s * (n @ l)")),
        "viewer ignored": ["lessons.lambert(n, l) ** s", "max(0, n @ l) ** s"],
    }


answers(
    "phong_specular(n, l, v, s)",
    [*glints(PHONG), "(n @ l > 0) * math.pow(max(0, lessons.reflect(v, n) @ l), s)"],
    {
        "the other model": [*glints(BLINN), f"{BLINN[0]} ** s"],
        "reflection reversed": glints([f"-{PHONG[0]}", "np.dot(l - 2 * np.dot(n, l) * n, v)"]),
        "factor 2 missing": glints(edited(PHONG, ("2 * ", ""), ("2 * ", ""))),
        "no clamp": edited(glints(PHONG), ("np.maximum(0, ", "("), ("max(0, ", "(")),
        **either_model(PHONG),
    },
)

answers(
    "blinn_specular(n, l, v, s)",
    [*glints(BLINN), f"math.pow({BLINN[1]}, s) if n @ l > 0 else 0"],
    {
        "half vector not normalized": [
            *glints(["dots(n, l + v)", "n @ (l + v) / 2"]),
            "np.maximum(0, dots(n, l + v)) ** s",
        ],
        "the other model": glints(PHONG),
        "direction reversed": glints(["dots(n, unit(l - v))", "n @ unit(v - l)"]),
        "half vector against the viewer": glints(["dots(v, unit(l + v))", "l @ unit(l + v)"]),
        **either_model(BLINN),
    },
)

FLAT = [
    "light((a + b + c) / 3, lessons.face_normal(a, b, c))",
    "n = np.cross(b - a, c - a); return light(np.mean([a, b, c], axis=0), n / norm(n))",
]
answers(
    "flat_shading(a, b, c, light)",
    [*FLAT, "light([sum(x) / 3 for x in zip(a, b, c)], list(lessons.face_normal(a, b, c)))"],
    {
        "lit at a corner": edited(
            FLAT, ("(a + b + c) / 3", "a"), ("np.mean([a, b, c], axis=0)", "c")
        ),
        "centroid not averaged": edited(FLAT, ("(a + b + c)", "a + b + c"), ("mean", "sum")),
        "winding": edited(FLAT, ("(a, b, c)", "(c, b, a)"), ("b - a", "a - b")),
        "not normalized": edited(
            FLAT, ("lessons.face_normal(a, b, c)", "np.cross(b - a, c - b)"), (" / norm(n)", "")
        ),
        "lit three times": [
            "n = lessons.face_normal(a, b, c); "
            "return (light(a, n) + light(b, n) + light(c, n)) / 3",
            "np.mean([light(p, lessons.face_normal(a, b, c)) for p in (a, b, c)], axis=0)",
        ],
        "arguments swapped": [
            "light(lessons.face_normal(a, b, c), (a + b + c) / 3)",
            "light(unit(np.cross(b - a, c - a)), np.mean([a, b, c], axis=0))",
        ],
    },
)

GOURAUD = [
    "lessons.blend(w, light(a, na), light(b, nb), light(c, nc))",
    "sum(k * light(p, n) for k, p, n in zip(w, (a, b, c), (na, nb, nc)))",
]
PER_PIXEL = [
    "light(lessons.blend(w, a, b, c), lessons.smooth_normal(w, na, nb, nc))",
    "n = w @ [na, nb, nc]; return light(w @ [a, b, c], n / norm(n))",
]


def either_shading(bodies):
    def after(*lines):
        returning = (body if "return" in body else f"return {body}" for body in bodies)
        return [f"{line}\n{body}" for line, body in zip(lines, returning, strict=True)]

    return {
        "weights on the wrong corners": after("w = w[..., ::-1]", "w = np.roll(w, 1)"),
        "plain average": after("w = w * 0 + 1 / 3", "w = np.ones(3) / 3"),
        "face normal": after(*["na = nb = nc = lessons.face_normal(a, b, c)"] * 2),
        "arguments swapped": after(*["given, light = light, lambda n, p: given(p, n)"] * 2),
    }


answers(
    "gouraud_shading(w, a, b, c, na, nb, nc, light)",
    [*GOURAUD, "w @ light(np.array([a, b, c]), np.array([na, nb, nc]))"],
    {
        "the other shading": PER_PIXEL,
        "lit at one point": edited(
            GOURAUD, ("b, nb), light(c", "a, nb), light(a"), ("light(p,", "light(w @ [a, b, c],")
        ),
        "color normalized": [f"unit({body})" for body in GOURAUD],
        **either_shading(GOURAUD),
    },
)

answers(
    "phong_shading(w, a, b, c, na, nb, nc, light)",
    [*PER_PIXEL, "light(w[0] * a + w[1] * b + w[2] * c, unit(w[0] * na + w[1] * nb + w[2] * nc))"],
    {
        "not renormalized": edited(PER_PIXEL, ("smooth_normal", "blend"), (" / norm(n)", "")),
        "the other shading": GOURAUD,
        "position not blended": edited(
            PER_PIXEL, ("lessons.blend(w, a, b, c)", "a"), ("w @ [a, b, c]", "(a + b + c) / 3")
        ),
        "position normalized": edited(
            PER_PIXEL, (".blend", ".smooth_normal"), ("w @ [a, b, c]", "unit(w @ [a, b, c])")
        ),
        **either_shading(PER_PIXEL),
    },
)
