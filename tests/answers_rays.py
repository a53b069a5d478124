"""Right and wrong answers for the exercises on rays and on single surfaces."""

from answers import answers, edited

answers(
    "normalize(v)",
    [
        "unit(v)",
        "v / norm(v)",
        "v / np.sqrt(sum(v * v))",
        "v / np.sqrt(np.dot(v, v))",
        "v / norm(v, axis=-1)",
        "v / norm(v, axis=1)[:, None]",
        "v / (lessons.length(v)[..., None] + 1e-8)",
        "[x / math.hypot(*v) for x in v]",
        "x, y, z = v; size = (x * x + y * y + z * z) ** 0.5; return x / size, y / size, z / size",
        "np.array([row / norm(row) for row in v])",
        "unit(np.atleast_2d(v))",
    ],
    {
        "not normalized": ["v", "[2 * x for x in v]"],
        "wrong axis": ["v / norm(v, axis=0)", "v / np.sqrt((v * v).sum(0, keepdims=True))"],
        "normalized over the whole array": [
            "v[:, :] / norm(v)",
            "v / np.sqrt(np.einsum('ij,ij', v, v))",
        ],
        "sign reversed": ["-unit(v)", "[-x / math.hypot(*v) for x in v]"],
        "nothing returned": ["size = norm(v)\nv / size", "print(v / norm(v))"],
        "wrong shape": ["unit(v)[..., :2]", "[[x / norm(v)] for x in v]"],
        "NaN": ["v / np.sqrt(-dots(v, v))[..., None]", "[math.nan, 0, 0]"],
        "changes its input": ["v /= norm(v); return v", "v[:] = unit(v); return v"],
        "no square root": ["v / dots(v, v)[..., None]", "v / np.dot(v, v)"],
        "components added": ["v / sum(v)", "v / abs(v).sum(-1, keepdims=True)"],
        "len for length": ["v / len(v)", "[x / len(v) for x in v]"],
        "length returned": ["norm(v, axis=-1)", "math.hypot(*v)"],
    },
)

QUADRATIC = [
    """
    f = o - center
    a, b, c = dots(d, d), 2 * dots(f, d), dots(f, f) - r**2
    disc = b * b - 4 * a * c
    t = (-b - np.sqrt(disc)) / (2 * a)
    return np.where(t > 0, t, np.inf)
    """,
    """
    f = [o[k] - center[k] for k in range(3)]
    a, h, c = np.dot(d, d), np.dot(f, d), np.dot(f, f) - r * r
    if h * h - a * c < 0:
        return math.inf
    root = math.sqrt(h * h - a * c)
    for t in ((-h - root) / a, (-h + root) / a):
        if t > 0:
            return t
    return math.inf
    """,
]
answers(
    "hit_sphere(o, d, center, r)",
    [
        *QUADRATIC,
        """
        f = o - center
        roots = np.roots([d @ d, 2 * f @ d, f @ f - r * r])
        return min([t.real for t in roots if t.imag == 0 and t.real > 1e-4], default=np.inf)
        """,
        """
        a, h = (d * d).sum(axis=1), d @ (center - o)
        t = (h - np.sqrt(h * h - a * ((center - o) @ (center - o) - r * r))) / a
        t[~(t > 0)] = np.inf
        return t
        """,
    ],
    {
        "assumes a unit direction": edited(
            QUADRATIC, ("dots(d, d)", "1"), ("f = [", "d = d / norm(d); f = [")
        ),
        "far root": edited(QUADRATIC, ("-b - np", "-b + np"), ("-h - root", "-h + root")),
        "hit behind the eye": edited(QUADRATIC, ("t > 0", "disc >= 0"), ("t > 0", "True")),
        "center ignored": edited(QUADRATIC, ("o - center", "o"), (" - center[k]", "")),
        "radius not squared": edited(QUADRATIC, ("r**2", "r"), ("r * r", "r")),
        "offset reversed": edited(QUADRATIC, ("o - center", "center - o"), ("(-h", "(h")),
        "parentheses missing": edited(QUADRATIC, ("(2 * a)", "2 * a"), (") / a", ") * a")),
        "NaN": edited(
            QUADRATIC, ("t > 0, t, np.inf", "t < 0, np.inf, t"), ("math.inf", "math.nan")
        ),
        "miss is not inf": edited(QUADRATIC, ("np.inf", "0"), ("math.inf", "-1")),
        "nothing returned": edited(QUADRATIC, ("return", "t ="), ("math.inf", "None")),
    },
)

answers(
    "sphere_normal(p, c)",
    ["unit(p - c)", "(p - c) / norm(p - c)", "[(a - b) / math.dist(p, c) for a, b in zip(p, c)]"],
    {
        "center ignored": ["unit(p)", "p / norm(p - c)"],
        "ends swapped": ["unit(c - p)", "[b - a for a, b in zip(p, c)]"],
        "not normalized": ["p - c", "[a - b for a, b in zip(p, c)]"],
        "changes its input": ["p -= c; return unit(p)", "c -= p; return -c / norm(c)"],
    },
)

answers(
    "direction_to(p, t)",
    ["unit(t - p)", "(t - p) / norm(t - p)", "[(b - a) / math.dist(p, t) for a, b in zip(p, t)]"],
    {
        "ends swapped": ["unit(p - t)", "(p - t) / math.dist(p, t)"],
        "center ignored": ["unit(t)", "t / norm(t)"],
        "target ignored": ["unit(p)", "-p / norm(p)"],
        "normalized too early": ["unit(t) - unit(p)", "unit(t / norm(t) - p / norm(p))"],
        "not normalized": ["t - p", "[b - a for a, b in zip(p, t)]"],
    },
)

answers(
    "lambert(n, l)",
    [
        "np.maximum(0, dots(n, l))",
        "max(0, np.dot(n, l))",
        "max(np.sum(n * l), 0)",
        "np.clip(n @ l.T, 0, 1)",
        "np.einsum('ij,ij->i', n, l).clip(0)",
        "c = n[0] * l[0] + n[1] * l[1] + n[2] * l[2]; return c if c > 0 else 0",
        "np.maximum(0, sum(n * l))",
    ],
    {
        "no clamp": ["dots(n, l)", "np.dot(n, l)", "np.einsum('ij,ij->i', n, l)"],
        "absolute value": ["np.abs(dots(n, l))", "abs(sum(a * b for a, b in zip(n, l)))"],
        "angle for cosine": ["np.arccos(dots(n, l))", "math.degrees(math.acos(max(0, n @ l)))"],
        "cosine taken twice": ["np.maximum(0, np.cos(dots(n, l)))", "math.cos(max(0, n @ l))"],
        "multiplied without summing": ["np.maximum(0, n * l)", "[a * b for a, b in zip(n, l)]"],
        "clamped too early": [
            "(n * l).clip(0).sum(-1)",
            "sum(max(0, a * b) for a, b in zip(n, l))",
        ],
        "sign reversed": ["np.maximum(0, dots(n, -l))", "max(0, -np.dot(n, l))"],
        "min for max": ["np.minimum(0, dots(n, l))", "min(0, n @ l)"],
        "wrong shape": ["np.maximum(0, dots(n, l))[..., None]", "[max(0, n @ l)] * 3"],
    },
)

answers(
    "face_normal(a, b, c)",
    [
        "unit(np.cross(b - a, c - a))",
        "n = np.cross(b - a, c - b); return n / norm(n)",
        "unit(np.cross(a, b) + np.cross(b, c) + np.cross(c, a)).tolist()",
    ],
    {
        "winding": [
            "unit(np.cross(c - a, b - a))",
            "n = np.cross(a - b, c - b); return n / norm(n)",
        ],
        "positions crossed": ["unit(np.cross(a, b))", "np.cross(b, c) / norm(np.cross(b, c))"],
        "multiplied for crossed": ["unit((b - a) * (c - a))", "(b - a) * (c - a)"],
        "not normalized": ["np.cross(b - a, c - a)", "list(lessons.cross(b - a, c - a) / 2)"],
        "wrong axis": ["n = np.cross(b - a, c - a); return n / norm(n, axis=0)"],
        "normalized over the whole array": [
            "n = np.cross(b - a, c - a, axis=1); return n / norm(n)"
        ],
    },
)

answers(
    "face_forward(n, d)",
    [
        "np.where(dots(n, d)[..., None] > 0, -n, n)",
        "-n if np.sum(n * d) > 0 else n",
        "[-math.copysign(1, np.dot(n, d)) * x for x in n]",
        "n = n.copy(); n[dots(n, d) > 0] *= -1; return n",
    ],
    {
        "test reversed": ["n * np.sign(dots(n, d))[..., None]", "-n if n @ d < 0 else n"],
        "always flips": ["-n", "[-x for x in n] if n @ d else n"],
        "never flips": ["n", "if n @ d > 0:\n    -n\nreturn n"],
        "multiplied without summing": [
            "np.where(n * d > 0, -n, n)",
            "[-x if x * y > 0 else x for x, y in zip(n, d)]",
        ],
        "changes its input": [
            "n[dots(n, d) > 0] *= -1; return n",
            "if n @ d > 0:\n    n *= -1\nreturn n",
        ],
    },
)

CONE = [
    "unit(2 * unit(p * [1, 0, 1]) + [0, 1, 0])",
    """
    turn, up = math.atan2(p[2], p[0]), math.atan(1 / 2)
    return math.cos(up) * math.cos(turn), math.sin(up), math.cos(up) * math.sin(turn)
    """,
]
answers(
    "cone_normal(p)",
    [*CONE, "unit(np.array([p[0], (1 - p[1]) / 4, p[2]]))"],
    {
        "slope swapped": edited(CONE, ("2 *", "0.5 *"), ("1 / 2", "2")),
        "no tilt": edited(CONE, (" + [0, 1, 0]", ""), ("1 / 2", "0")),
        "tilts down": edited(CONE, ("+ [", "- ["), ("1 / 2", "-1 / 2")),
        "wrong height": edited(CONE, ("2 *", ""), ("1 / 2", "1")),
        "along the side": ["unit([0, 1, 0] - p)", "(p - [0, 1, 0]) / math.dist(p, [0, 1, 0])"],
        "sphere's normal": ["unit(p)", "p / math.hypot(*p)"],
        "outward not normalized": ["unit(2 * p * [1, 0, 1] + [0, 1, 0])", "[p[0], 0.5, p[2]]"],
    },
)

answers(
    "transform_normals(n, m)",
    [
        "unit(n @ inv(m))",
        "v = inv(m).T @ n; return v / norm(v)",
        "unit(np.linalg.solve(m.T, n.T).T)",
        "[unit(inv(m[:3, :3]).T @ row) for row in n]",
    ],
    {
        "model matrix": ["unit(n @ m.T)", "m @ n"],
        "transpose without inverse": ["unit(n @ m)", "m.T @ n / norm(m.T @ n)"],
        "inverse without transpose": ["unit(n @ inv(m).T)", "unit(np.linalg.solve(m, n))"],
        "not transformed": ["unit(n)", "list(n)"],
        "not normalized": ["n @ inv(m)", "inv(m).T @ n"],
    },
)

answers(
    "decode_normal(c)",
    ["unit(2 * c - 1)", "(c - 0.5) / norm(c - 0.5)", "lessons.normalize([2 * x - 1 for x in c])"],
    {
        "no 2c - 1": ["unit(c)", "list(c)"],
        "read as sRGB": ["unit(2 * lessons.from_srgb(c) - 1)", "[2 * x**2.2 - 1 for x in c]"],
        "green flipped": [
            "unit((2 * c - 1) * [1, -1, 1])",
            "r, g, b = c; return 2 * r - 1, 1 - 2 * g, 2 * b - 1",
        ],
        "read as bytes": ["unit(c / 255 * 2 - 1)", "[x / 127.5 - 1 for x in c]"],
        "encoded again": ["(c + 1) / 2", "unit(0.5 * c + 0.5)"],
        "not normalized": ["2 * c - 1", "[x - 0.5 for x in c]"],
    },
)

FRAME = ["unit(v[..., :1] * t + v[..., 1:2] * b + v[..., 2:] * n)", "np.array([t, b, n]).T @ v"]
answers(
    "tangent_to_world(v, t, b, n)",
    [*FRAME, "x, y, z = v; return x * t + y * b + z * n"],
    {
        "green flipped": edited(FRAME, ("t + v", "t - v"), (" b,", " -b,")),
        "transposed": [
            "np.stack([dots(v, t), dots(v, b), dots(v, n)], -1)",
            "np.array([t, b, n]) @ v",
        ],
        "axes swapped": edited(
            FRAME, ("t + v[..., 1:2] * b", "b + v[..., 1:2] * t"), ("b, n", "n, b")
        ),
        "bitangent ignored": edited(
            FRAME, ("* b", "* np.cross(n, t)"), (" b,", " np.cross(t, n),")
        ),
        "decoded twice": edited(
            FRAME, ("unit(", "v = 2 * v - 1; return unit("), ("@ v", "@ (2 * v - 1)")
        ),
        "frame ignored": ["v", "(v + n) / norm(v + n)"],
    },
)
