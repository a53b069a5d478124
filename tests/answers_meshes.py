"""Right and wrong answers for the exercises on whole meshes."""

from answers import answers, edited

SUMS = [
    """
    a, b, c = v[f.T]
    across, sums = np.cross(b - a, c - a), np.zeros_like(v)
    for k in range(3):
        np.add.at(sums, f[:, k], across)
    return unit(sums)
    """,
    """
    sums = [np.zeros(3) for _ in v]
    for face in f:
        for i in face:
            sums[i] += lessons.face_normal(*v[face])
    return [s / norm(s) for s in sums]
    """,
]
BY_ANGLE = """
    sums = np.zeros(v.shape, np.float32)
    for face in f.tolist():
        for k in range(3):
            a, b, c = v[face[k:] + face[:k]]
            sums[face[k]] += math.acos(unit(b - a) @ unit(c - a)) * unit(np.cross(b - a, c - a))
    return unit(sums)
"""
answers(
    "vertex_normals(v, f)",
    [*SUMS, BY_ANGLE],
    {
        "one sum for all": [
            "sums = [np.zeros(3)] * len(v)\nfor face in f:\n    for i in face:\n"
            "        sums[i] += lessons.face_normal(*v[face])\nreturn lessons.normalize(sums)",
            "lessons.normalize(lessons.face_normal(*v[f.T]).sum(axis=0) + 0 * v)",
        ],
        "repeated indices dropped": [
            SUMS[0].replace("np.add.at(sums, f[:, k], across)", "sums[f[:, k]] += across"),
            """
            sums = 0 * v
            for corner in f.T:
                sums[corner] = sums[corner] + lessons.face_normal(*v[f.T])
            return lessons.normalize(sums)
            """,
        ],
        "last face wins": edited(
            SUMS, ("np.add.at(sums, f[:, k], across)", "sums[f[:, k]] = across"), ("+=", "=")
        ),
        "divided by the count": edited(
            SUMS,
            ("unit(sums)", "sums / np.bincount(f.ravel())[:, None]"),
            ("norm(s) for s in sums", "(f == i).sum() for i, s in enumerate(sums)"),
        ),
        "winding": edited(SUMS, ("b - a", "a - b"), ("v[face]", "v[face[::-1]]")),
        "face normals": edited(
            SUMS,
            ("unit(sums)", "unit(across)"),
            ("s / norm(s) for s in sums", "lessons.face_normal(*v[i]) for i in f"),
        ),
        "sphere's normal": ["unit(v)", "[p / norm(p) for p in v - v.mean(0)]"],
        "not normalized": edited(SUMS, ("unit(sums)", "sums"), (" / norm(s)", "")),
        "normalized over the whole array": edited(
            SUMS, ("unit(sums)", "sums / norm(sums)"), ("norm(s)", "norm(sums)")
        ),
        "wrong axis": edited(
            SUMS, ("unit(sums)", "sums / norm(sums, axis=0)"), ("norm(s)", "norm(sums, axis=0)")
        ),
    },
)


def edges(*tests):
    """`bend` is in degrees, and `cosine` is the dot product."""
    return [
        f"""
        beside = {{}}
        for a, b, c in f:
            for edge in (a, b), (b, c), (c, a):
                beside.setdefault(frozenset(edge), []).append(lessons.face_normal(*v[[a, b, c]]))
        cosines = {{edge: n @ m for edge, (n, m) in beside.items()}}
        return {{edge for edge, cosine in cosines.items() if {tests[0]}}}
        """,
        f"""
        normal = {{(t[k - 1], t[k]): lessons.face_normal(*v[t]) for t in f for k in range(3)}}
        bends = {{(i, j): lessons.angle_between(n, normal[j, i]) for (i, j), n in normal.items()}}
        return np.array([edge for edge, bend in bends.items() if {tests[1]}])
        """,
    ]


answers(
    "sharp_edges(v, f)",
    [*edges("cosine < 0.5", "bend > 23"), *edges("cosine < np.cos(np.radians(45))", "bend > 89")],
    {
        "everything split": edges("True", "bend >= 0"),
        "nothing split": edges("np.arccos(min(1, cosine)) > 30", "bend > 100"),
        "comparison reversed": edges("cosine > 0.5", "bend < 10"),
        "cylinder's side split": edges("cosine < 0.99", "bend > np.radians(30)"),
        "flat diagonals split": edges("abs(cosine - 0.92) > 0.05", "bend > 0"),
        "not an edge": ["[(0, 0)]", "[(k, len(v) + k) for k in range(3)]"],
        "wrong shape": ["f", "[True, False]"],
    },
)

ZEROS = [
    "n = n.copy(); n[f == apex] = 0; return n",
    "[[[0, 0, 0] if f[i][k] == apex else n[i][k] for k in range(3)] for i in range(len(f))]",
]
answers(
    "zero_apex(n, f, apex)",
    [*ZEROS, "n * (f != apex)[..., None]"],
    {
        "face for vertex": edited(ZEROS, ("f == apex", "apex"), ("f[i][k] ==", "i ==")),
        "whole faces zeroed": edited(
            ZEROS, ("f == apex", "np.where(f == apex)[0]"), ("f[i][k] == apex", "apex in f[i]")
        ),
        "first corner assumed": edited(
            ZEROS,
            ("f == apex", "f[:, 0] == apex, 0"),
            ("f[i][k] == apex", "k == 0 and apex in f[i]"),
        ),
        "vertex 0 assumed": edited(ZEROS, ("apex", "0"), ("apex", "0")),
        "test reversed": edited(ZEROS, ("==", "!="), ("==", "!=")),
        "nothing zeroed": edited(ZEROS, ("apex]", "apex][:]"), ("== apex", "is apex")),
        "changes its input": [
            "n[f == apex] = 0; return n",
            "n *= (f != apex)[..., None]; return n",
        ],
    },
)

TIPS = """
    n = {}
    for i, face in enumerate(f):
        tip = np.argmin([norm(v[face[k - 1]] - v[face[k - 2]]) for k in range(3)])
        {}
    return n
"""
RIM = "n[i] = 3 * (v[face] + v[face[tip]])"
CREASED = ["lessons.corner_normals(v, f, 30)", "lessons.corner_normals(v, f, 45, 'uniform')"]
answers(
    "sphericon_normals(v, f)",
    [
        TIPS.format("v[f]", f"{RIM}; n[i, tip] = 0"),
        TIPS.format(
            CREASED[0],
            "n[i] = [m if (f == j).sum() < 9 else v[j] + v[face[tip]] "
            "for m, j in zip(n[i], face)]; n[i, tip] = 0",
        ),
        """
        axis = np.where(v[f].mean(1)[:, 2:] > 0, [0, 1, 0], [1, 0, 0])[:, None]
        rim, side = v[f] * (1 - axis), np.sign(v[f].mean(1, keepdims=True)) * axis
        return ((rim + side) * norm(rim, axis=-1, keepdims=True)).tolist()
        """,
    ],
    {
        "creases smoothed": [
            "lessons.vertex_normals(v, f)[f]",
            "lessons.corner_normals(v, f, 180, 'area')",
        ],
        "everything split": [
            "lessons.corner_normals(v, f, 1)",
            "[[lessons.face_normal(*v[t])] * 3 for t in f]",
        ],
        "tips zeroed everywhere": [
            f"{start} * (np.bincount(f.ravel()) < 9)[f][..., None]" for start in CREASED
        ],
        "seams wrong": [TIPS.format(start, "n[i, tip] = 0") for start in CREASED],
        "tips not zeroed": CREASED,
        "wrong shape": ["lessons.vertex_normals(v, f)", "v[f][..., 0]"],
    },
)
