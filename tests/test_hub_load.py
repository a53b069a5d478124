import shutil

from conftest import missing, need

need("jupyterhub")
need("psutil")
if not shutil.which("configurable-http-proxy"):
    missing("configurable-http-proxy, from npm, is not on PATH")

from benchmarks import classroom  # noqa: E402


def test_students_run_a_lesson_and_their_views_follow_the_hand(capsys):
    classroom.run(active=(1, 2), seconds=0.5)
    rows = [line.strip("|").split("|") for line in capsys.readouterr().out.splitlines()[2:4]]
    figures = [[float(cell) for cell in row] for row in rows]
    assert [row[0] for row in figures] == [1, 2]
    assert all(len(row) == len(classroom.COLUMNS) and min(row) > 0 for row in figures)
