"""Families of situations in three dimensions: flyers, piles against walls, and ledges."""

import csv
import math
from collections import Counter
from random import Random

from kit import Json, Run, Trial, Verdict, all_reach, block, box, data_file, destination, turn
from more_families import along


def flyer(draw: Random, ceiling: float) -> Json:
    hover = round(draw.uniform(1, 3), 2)
    return {
        "flying": True,
        "radius": draw.choice((0.3, 0.4)),
        "height": draw.choice((0.5, 1, 1.5)),
        "movement": {"max_speed": [4, 6]},
        "flight": {"hover_height": [hover, hover + 1.5], "ceiling": ceiling},
    }


def flyers_on_meshes(draw: Random) -> Trial:
    """Flyers of any kind go from one end of a listed route on a real mesh to the other."""
    path = data_file(draw.choice(("meshes/nav_test.obj", "meshes/undulating.obj")))
    rows = list(csv.reader(path.with_suffix(".routes.csv").read_text().splitlines()))[1:]
    route = draw.choice([numbers for row in rows if 20 < (numbers := [float(n) for n in row])[6] < 90])
    start, end = route[:3], route[3:6]
    kind = flyer(draw, draw.choice((0, 5, 12)))
    if draw.random() < 0.25:
        del kind["flight"]
    scene = {
        "archetypes": {"flyer": kind},
        "level": {"file": str(path)},
        "targets": [destination("end", end)],
        "agents": [{"archetype": "flyer", "positions": [[start[0], start[1] + 0.3, start[2]]] * 6}],
    }
    is_there = all_reach(lambda i, a: math.hypot(a.x - end[0], a.z - end[2]) < 4 and a.y > end[1] - 2)
    return Trial(scene, round(15 + route[6] / 2), is_there)


def flyers_and_walls(draw: Random) -> Trial:
    """Flyers pass a wall below their ceiling that seals the way, and one above it that does not, and strike."""
    degrees, ceiling, count = draw.uniform(0, 360), draw.uniform(5, 9), draw.randrange(10, 41)
    low_x, high_x = draw.sample((-8, 8), 2)
    low, half = ceiling - draw.uniform(0.2, 2), draw.uniform(3, 10)
    colliders = [
        box((-34, -1, -16), (30, 0, 16), degrees),
        box((low_x, 0, -16), (low_x + draw.choice((0.2, 1, 3)), low, 16), degrees),
        box((high_x, 0, -half), (high_x + 1, 2 * ceiling + 8, half), degrees),
    ]
    scene = {
        "archetypes": {"flyer": flyer(draw, ceiling) | {"attack": {"swing": {"enabled": True}}}},
        "level": {"colliders": colliders},
        "targets": [{"name": "prey", "position": turn((22, 0, draw.uniform(-6, 6)), degrees)}],
        "agents": [{"archetype": "flyer", "positions": block((-30, 1, -4), 8, count, degrees)}],
    }

    def judge(run: Run) -> Verdict:
        past = sum(along(a, degrees) > 14 for a in run.frames[max(run.frames)].values())
        top = max(a.y for frame in run.frames.values() for a in frame.values())
        holds = past == count and top < low + 5 and run.events["damage"] >= 10
        return holds, f"{past} of {count} past, {run.events['damage']} hits, {top - low:.1f} m over the wall"

    return Trial(scene, 40, judge)


def climbers(draw: Random) -> Trial:
    """A horde gets over a wall across its street, and the pile goes when the prey comes to the near side."""
    degrees, height, half = draw.uniform(0, 360), draw.uniform(2.5, 6), draw.uniform(3, 9)
    thickness, count, rows = draw.choice((0.2, 1, 4)), draw.randrange(350, 451), int(2 * half) - 1
    colliders = [box((-100, -1, -half), (70, 0, half), degrees), box((0, 0, -half), (thickness, height, half), degrees)]
    if draw.random() < 0.5:
        colliders += [box((-100, 0, z), (70, 30, z + 1), degrees) for z in (-half - 1, half)]
    scene = {
        "archetypes": {"climber": {"radius": draw.choice((0.3, 0.4)), "climbing": {"enabled": True}}},
        "level": {"colliders": colliders},
        "targets": [{"name": "prey", "position": turn((65, 0, draw.uniform(-2, 2)), degrees)}],
        "agents": [
            {"archetype": "climber", "positions": block((-5 - count / rows, 0, 1 - half), rows, count, degrees)}
        ],
        "timeline": [{"time": 80, "set_target": {"name": "prey", "position": turn((-40, 0, 0), degrees)}}],
    }

    def judge(run: Run) -> Verdict:
        over = sum(along(a, degrees) > thickness and abs(a.y) < 0.1 for a in run.frames[80].values())
        heights = [a.y for frame in run.frames.values() for a in frame.values()]
        # Those who have got over build another pile to come back.
        aloft = sum(run.frames[90][i].y > 0.1 for i, a in run.frames[80].items() if along(a, degrees) < -1)
        holds = over >= 0.5 * count and max(heights) < height + 0.5 and min(heights) > -0.1 and not aloft
        span = f"Y from {min(heights):.1f} to {max(heights):.1f}"
        return holds, f"{over} of {count} over {height:.1f} m, {span}, {aloft} left aloft"

    return Trial(scene, 90, judge, 300)


def ledges(draw: Random) -> Trial:
    """A horde pours over a ledge at the pace of its run, and no stretch of the edge takes much more than its share."""
    degrees, height, count = draw.uniform(0, 360), draw.uniform(1, 4), 240
    scene = {
        "archetypes": {"runner": {"radius": draw.choice((0.3, 0.4))}},
        "level": {
            "bake": {"max_drop_height": 4.5},
            "colliders": [box((-20, -1, -12), (90, 0, 12), degrees), box((-20, 0, -12), (0, height, 12), degrees)],
        },
        "targets": [{"name": "prey", "position": turn((85, 0, 0), degrees)}],
        "agents": [{"archetype": "runner", "positions": block((-16, height, -9.5), 20, count, degrees)}],
    }

    def judge(run: Run) -> Verdict:
        crossings: dict[int, int] = {}
        for frame in run.frames.values():
            for i, a in frame.items():
                if i not in crossings and along(a, degrees) > 0:
                    crossings[i] = math.floor(turn((a.x, 0, a.z), -degrees)[2])
        down = sum(abs(a.y) < 0.1 for a in run.frames[max(run.frames)].values())
        metres = Counter(crossings.values())
        return down == count and len(metres) >= 14, f"{down} of {count} down, over {len(metres)} m of the edge"

    return Trial(scene, 10, judge, 15)


FAMILIES = (flyers_on_meshes, flyers_and_walls, climbers, ledges)
