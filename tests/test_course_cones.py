"""What lessons 09 to 12 claim about their own pictures."""

from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from lessons import Scene, angle_between, bilinear, cross, dot, shapes, trace
from lessons.course import cone_views, cones, own_map, transform_views, trapezoid_views
from lessons.course.normal_map_views import hatch


@pytest.mark.parametrize("tip_only", [False, True])
def test_no_splitting_is_both_sharp_and_smooth(tip_only):
    for count in range(9):
        for edges in combinations(range(8), count):
            mesh = cone_views.split_cone(edges, tip_only)
            (sharp, _), (smooth, _) = cone_views.verdicts(mesh)
            assert sharp == (count > 1)
            assert smooth == (count <= (1 if tip_only else 0))


def test_the_zero_apex_is_both():
    assert [holds for holds, _ in cone_views.verdicts(shapes.cone(8, "zero"))] == [True, True]


def test_the_worst_seam_of_a_split_tip_is_the_bend_between_faces():
    mesh = cone_views.split_cone(range(8), tip_only=True)
    bend = angle_between(*mesh.face_normals[:2])
    assert cone_views.spread_and_seam(mesh)[1] == pytest.approx(bend, abs=0.01)


def test_the_seven_cones():
    errors = {name: cones.measure(cones.named(name), 256) for name in cones.SEVEN}
    assert [len(cones.named(name).faces) for name in cones.SEVEN] == [30] * 4 + [62, 254, 254]
    for name in ("shared", "mapped", "one cut", "eighths"):
        assert errors[name].tip == pytest.approx(np.degrees(np.arctan(2)), abs=0.5)
    closed_form = np.degrees(np.arctan(1 / (2 * np.cos(np.pi / 16))) - np.arctan(1 / 2))
    assert errors["zero"].worst == pytest.approx(closed_form, abs=0.002)
    assert errors["zero"].tip == pytest.approx(closed_form, abs=0.005)
    assert errors["mapped"].worst < 1.5
    assert errors["eighths, split"].mean == pytest.approx(0.58, abs=0.01)


@pytest.mark.parametrize("diagonal", trapezoid_views.DIAGONALS)
@pytest.mark.parametrize("w", [0.1, 0.25, 0.7, 1])
def test_a_trapezoids_worst_error(w, diagonal):
    hits = trace(trapezoid_views.trapezoid(w, diagonal), (300, 300))
    worst = np.abs(hits.uvs[:, 0] - trapezoid_views.true_uv(hits.points, w)[0]).max()
    assert worst == pytest.approx((1 - w**0.5) / (1 + w**0.5), abs=0.005)


@pytest.mark.parametrize("cut", [0.05, 0.25, 0.9])
def test_bilinear_bands_are_the_zero_apex(cut):
    hits, zero = (
        trace(Scene(mesh, cones.ABOVE), (100, 100))
        for mesh in (shapes.cone(cuts=[cut]), shapes.cone(apex="zero"))
    )
    apart = angle_between(trapezoid_views.band_normals(hits, cut, bilinear), zero.normals)
    assert apart[hits.faces >= 16].max() < 0.01


def test_the_hatchs_dome_is_raised():
    left, right, low, high = hatch().sample(
        np.array([(0.4, 0.5), (0.6, 0.5), (0.5, 0.4), (0.5, 0.6)])
    )
    assert left[0] < -0.3 and right[0] > 0.3 and low[1] < -0.3 and high[1] > 0.3


def png(mode="RGB", size=(8, 8), color=(200, 128, 230)):
    file = BytesIO()
    Image.new(mode, size, color).save(file, "PNG")
    return file.getvalue()


def test_a_large_map_is_shrunk_and_keeps_its_colors():
    image = own_map.read_map("wide.png", png("RGBA", (2048, 64), (200, 128, 230, 0))).image
    assert image.shape == (32, 1024, 3)
    assert (image == (200, 128, 230)).all()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no image"),
        (b"text", "no image"),
        (png()[:45], "damaged"),
        (png("L", color=9), "gray"),
    ],
)
def test_a_bad_map_is_refused_by_name(data, cause):
    with pytest.raises(ValueError, match=rf"mine\.png.*{cause}"):
        own_map.read_map("mine.png", data)


def test_a_map_by_path(tmp_path):
    (tmp_path / "Bricks.PNG").write_bytes(png())
    view = own_map.own_map(tmp_path / "Bricks.PNG")
    assert not view.error
    assert (view.stage.shared[0].scene.shape.normal_map.image == (200, 128, 230)).all()
    view.close()


def test_the_letter_is_closed_and_faces_outward():
    mesh = transform_views.letter()
    a, b, c = mesh.vertices[mesh.faces.T]
    assert dot(a, cross(b, c)).sum() / 6 == pytest.approx((5 + 1.4 + 2) * 1.2 * 0.4**3)
    edges = mesh.faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2).tolist()
    assert sorted(edges) == sorted(edge[::-1] for edge in edges)
