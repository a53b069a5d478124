"""Which things hang together: the corners of a fan, or the faces of a patch."""

import numpy as np

from .vectors import Indices

PART = 32768  # so many fit the processor's cache


def groups(count: int, one: Indices, other: Indices) -> tuple[int, Indices]:
    """Link `one[i]` to `other[i]` among `count` things: the number of groups, and each one's.

    Each thing follows the lowest that it is linked to, and so on to a leader, who follows nobody.
    That makes teams, and the links that are left between teams are a smaller task of the same kind.
    """
    team = np.arange(count, dtype=np.int32)
    if not len(one):
        return count, team
    links = [(one[k : k + PART], other[k : k + PART]) for k in range(0, len(one), PART)]
    for a, b in links:
        np.minimum.at(team, np.maximum(a, b), np.minimum(a, b, dtype=np.int32))
    number = (team == np.arange(count, dtype=np.int32)).cumsum(dtype=np.int32) - 1
    parts = [team[k : k + PART] for k in range(0, count, PART)]
    for part in parts:
        while not np.array_equal(further := team.take(part), part):
            part[:] = further
    for part in parts:
        part[:] = number.take(part)
    between = ((team.take(a), team.take(b)) for a, b in links)
    left = np.hstack([np.compress(a != b, [a, b], axis=1) for a, b in between])
    count, group = groups(int(number[-1]) + 1, *left)
    return count, group[team]
