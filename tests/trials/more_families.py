"""More families of situations: real levels, shared doors, things in the way, and guards against giving way too much.

As in families.py, each draws one situation from a seed, and runs with the default settings and the default bake. Only
`pinch` sends crowds both ways through a passage that is one body wide, and at most 6 m long. In a long one they may
stand and report that they are blocked.
"""

import csv
import json
import math
from collections import Counter, deque
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

from families import WALKER, idlers, two_rooms
from kit import (
    MAX_OVERLAP,
    Agent,
    Json,
    Point,
    Run,
    Trial,
    Verdict,
    all_reach,
    block,
    box,
    data_file,
    destination,
    overlap_p99,
    turn,
)

Tile = tuple[int, int]  # a column and a row
SPEED, RADIUS = 3.5, 0.4  # of the default archetype
STANDS_IDLE: Json = {"behaviour": {"idle": {"enabled": False}}}


def time_limit(route: float, bodies: float, width: float, both_ways: bool = True) -> int:
    """Seconds to walk a route at half speed, and for all the bodies to pass its narrowest `width`, with 20 to spare.

    A metre of door lets at least 1.5 bodies a second through one way. This asks for 1, or for 0.5 both ways.
    """
    return round(20 + 2 * route / SPEED + (2 if both_ways else 1) * bodies / width)


def along(agent: Agent, degrees: float) -> float:
    """An agent's X in the frame of a level that was turned by `degrees`."""
    return turn((agent.x, 0, agent.z), -degrees)[0]


def order(group: str, position: list[float], time: float = 0) -> Json:
    return {"time": time, "order": {"group": group, "position": position, "engage": False}}


def real_mesh(draw: Random) -> tuple[Path, list[list[float]]]:
    """A mesh, and those of its listed routes that are of middling length: their two ends, and then their lengths."""
    path = data_file(draw.choice(("meshes/nav_test.obj", "meshes/undulating.obj")))
    listed = [
        [float(n) for n in row]
        for row in list(csv.reader(path.with_suffix(".routes.csv").read_text().splitlines()))[1:]
    ]
    return path, [row for row in listed if 0 < row[6] < 90 and math.dist(row[:3], row[3:6]) > 22]


def meshes(draw: Random) -> Trial:
    """On a real mesh, pairs of groups swap the two ends of listed routes."""
    path, listed = real_mesh(draw)
    routes = draw.sample(listed, draw.choice((2, 3)))
    ends, size = [end for row in routes for end in (row[:3], row[3:6])], draw.randrange(15, 51)
    scene = {
        "archetypes": {"walker": {"height": 1.5}},  # the height for which the routes are listed
        "level": {"file": str(path)},
        "targets": [destination(f"t{i}", end) for i, end in enumerate(ends)],
        "agents": [
            {
                "archetype": "walker",
                "count": size,
                "target": f"t{i ^ 1}",
                "region": {"centre": end, "radius": 6, "heights": [end[1] - 2, end[1] + 2], "reachable_from": f"t{i}"},
            }
            for i, end in enumerate(ends)
        ],
    }
    limit = time_limit(max(row[6] for row in routes) + 12, 2 * size, 2)
    return Trial(scene, limit, all_reach(lambda i, a: math.dist(a[:3], ends[i // size ^ 1]) < 12))


def flood(ground: set[Tile], start: Tile, most: float = math.inf) -> dict[Tile, int]:
    """The number of moves from `start` to each of the `most` nearest tiles of ground, nearest first."""
    moves, queue = {start: 0}, deque([start])
    while queue and len(moves) < most:
        x, z = tile = queue.popleft()
        for beside in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
            if beside in ground and beside not in moves:
                moves[beside] = moves[tile] + 1
                queue.append(beside)
    return moves


def swap_on_tiles(
    path: Path, ground: set[Tile], cell: float, routes: list[tuple[Tile, Tile, float]], size: int
) -> Trial:
    """Pairs of groups swap the ends of routes, whose lengths are in tiles. Nearness is by route, not through walls."""
    ends = [end for route in routes for end in route[:2]]
    per_side = int(cell)  # a tile holds a square of bodies that stand about a metre apart
    taken: set[Tile] = set()
    groups = []
    for i, end in enumerate(ends):
        tiles = [tile for tile in flood(ground, end, len(ends) * size) if tile not in taken][
            : math.ceil(size / per_side**2)
        ]
        taken.update(tiles)
        spots = [
            [(x + (j + 0.5) / per_side) * cell, 0, (z + (k + 0.5) / per_side) * cell]
            for x, z in tiles
            for j in range(per_side)
            for k in range(per_side)
        ]
        groups.append({"archetype": "walker", "target": f"t{i ^ 1}", "positions": spots[:size]})
    scene = {
        "archetypes": WALKER,
        "level": {"file": str(path), "cell_size": cell},
        "targets": [destination(f"t{i}", ((x + 0.5) * cell, 0, (z + 0.5) * cell)) for i, (x, z) in enumerate(ends)],
        "agents": groups,
    }
    # A destination has 5 square metres for each agent of its own, and for each of the destinations close by.
    near = [
        flood(ground, end, 5 * size / cell**2 * sum(cell * math.dist(end, other) < 12 for other in ends))
        for end in ends
    ]
    limit = time_limit(cell * max(route[2] for route in routes) + 15, 2 * size, 2)
    return Trial(scene, limit, all_reach(lambda i, a: (a.x // cell, a.z // cell) in near[i // size ^ 1]))


def moving_ai_map(draw: Random) -> tuple[Path, set[Tile], list[tuple[Tile, Tile, float]]]:
    """A maze or a battlefield, its open tiles, and those of its listed routes that are of middling length."""
    path = data_file(draw.choice(("movingai/battleground.map", "movingai/maze512-32-9.map")))
    ground = {
        (x, z) for z, row in enumerate(path.read_text().splitlines()[4:]) for x, c in enumerate(row) if c in ".GS"
    }
    rows = [line.split() for line in path.with_suffix(".map.scen").read_text().splitlines()[1:] if line]
    listed = [
        ((int(row[4]), int(row[5])), (int(row[6]), int(row[7])), float(row[8]))
        for row in rows
        if 50 < float(row[8]) < 130
    ]
    return path, ground, listed


def game_maps(draw: Random) -> Trial:
    """On a Moving AI maze or battlefield, groups swap the ends of listed routes that pass near each other."""
    path, ground, listed = moving_ai_map(draw)
    start = draw.choice(listed)[0]
    routes = sorted(listed, key=lambda route: math.dist(route[0], start))[:3]
    return swap_on_tiles(path, ground, 1, routes, draw.randrange(20, 51))


def tiled_ground(path: Path) -> set[Tile]:
    layer = next(layer for layer in json.loads(path.read_text())["layers"] if layer["name"] == "collisions")
    return {(i % layer["width"], i // layer["width"]) for i, solid in enumerate(layer["data"]) if not solid}


def ldtk_ground(path: Path) -> set[Tile]:
    ground = set()
    for level in json.loads(path.read_text())["levels"]:
        layer = next(layer for layer in level["layerInstances"] if layer["__identifier"] == "Collisions")
        left, top, width = (
            level["worldX"] // layer["__gridSize"],
            level["worldY"] // layer["__gridSize"],
            layer["__cWid"],
        )
        ground |= {(left + i % width, top + i // width) for i, solid in enumerate(layer["intGridCsv"]) if not solid}
    return ground


def tile_maps(draw: Random) -> Trial:
    """In a Tiled office or an LDtk dungeon, whose narrowest passages are 2 m wide, groups swap places."""
    name, read = draw.choice(
        (("tiled/workadventure/office.tmj", tiled_ground), ("ldtk/Typical_TopDown_example.ldtk", ldtk_ground))
    )
    path = data_file(name)
    ground = read(path)
    routes: list[tuple[Tile, Tile, float]] = []
    for _ in range(draw.choice((2, 3))):
        far: list[tuple[Tile, int]] = []
        while not far:
            start = draw.choice(sorted(ground))
            far = [(tile, moves) for tile, moves in flood(ground, start).items() if 15 <= moves <= 40]
        routes.append((start, *draw.choice(far)))
    return swap_on_tiles(path, ground, 2, routes, draw.randrange(10, 26))


def crossroads(draw: Random) -> Trial:
    """Three or four crowds meet where two streets cross between walls. Each goes straight on, or all turn one way."""
    groups, size, width, degrees = draw.choice((3, 4)), draw.randrange(25, 81), draw.uniform(3, 8), draw.uniform(0, 360)
    bend, half, rows = draw.choice((0, 0, 90, -90)), width / 2, int(width - 0.2)
    angles = [degrees + 90 * i for i in range(4)]
    walls = [box(*wall, a) for a in angles for wall in (((half, 0, half), (45, 3, 45)), ((45, 0, -46), (46, 3, 46)))]
    scene = {
        "archetypes": WALKER,
        "level": {"colliders": [box((-46, -1, -46), (46, 0, 46), degrees), *walls]},
        "targets": [destination(f"t{i}", turn((40, 0, 0), a + bend)) for i, a in enumerate(angles[:groups])],
        "agents": [
            {
                "archetype": "walker",
                "target": f"t{i}",
                "positions": block((-half - 2 - size / rows, 0, (1 - rows) / 2), rows, size, a),
            }
            for i, a in enumerate(angles[:groups])
        ],
    }
    limit = time_limit(size / rows + width + 6, groups * size, width)
    return Trial(scene, limit, all_reach(lambda i, a: along(a, angles[i // size] + bend) > half + 3))


def orders_at_door(draw: Random, width: float, both_ways: bool) -> Trial:
    """Each squad has its own order to a point beyond one door. With `both_ways`, half start on the far side."""
    squads, size, length, degrees = (
        draw.randrange(3, 7),
        draw.randrange(8, 25),
        draw.uniform(0.2, 3),
        draw.uniform(0, 360),
    )
    sides = [-1 if both_ways and i % 2 else 1 for i in range(squads)]
    places = draw.sample([(x, z) for x in (-18, -11) for z in (-8.5, -2, 4.5)], squads)
    agents, timeline = [], []
    for i, (side, (x, z)) in enumerate(zip(sides, places, strict=True)):
        corner = (x if side > 0 else length - x - 4, 0, z)
        goal = (length / 2 + side * draw.uniform(11, 18), 0, draw.uniform(-8, 8))
        agents.append({"name": f"g{i}", "archetype": "walker", "positions": block(corner, 5, size, degrees)})
        timeline.append(order(f"g{i}", turn(goal, degrees), draw.uniform(0, 2)))
    scene = {"archetypes": WALKER, "level": two_rooms(width, length, degrees), "agents": agents, "timeline": timeline}
    limit = time_limit(25, squads * size, width, both_ways)
    return Trial(
        scene, limit, all_reach(lambda i, a: sides[i // size] * (along(a, degrees) - length / 2) > length / 2 + 1)
    )


def shared_door(draw: Random) -> Trial:
    """Squads with different orders leave a room by one door."""
    return orders_at_door(draw, draw.uniform(1, 2.5), both_ways=False)


def two_way_door(draw: Random) -> Trial:
    """Squads with different orders go both ways through one door that is at least two bodies wide."""
    return orders_at_door(draw, draw.uniform(1.8, 3.5), both_ways=True)


def pinch(draw: Random) -> Trial:
    """Two groups swap sides through a short passage of tiles, which is one body wide and may bend."""
    thickness, size, row = draw.randrange(1, 7), draw.randrange(10, 31), 10
    ground = set()
    for column in range(20, 20 + thickness):
        ground.add((column, row))
        if column % 2 == thickness % 2:
            row += draw.choice((-1, 0, 1))
            ground.add((column, row))
    rows = [
        "".join("#" if 20 <= x < 20 + thickness and (x, z) not in ground else "." for x in range(44)) for z in range(21)
    ]
    ends = [[x, 0, draw.uniform(4, 17)] for x in (5, 39)]
    scene = {
        "archetypes": WALKER,
        "level": {"rows": rows, "cell_size": 1.0},
        "targets": [destination(f"t{i}", end) for i, end in enumerate(ends)],
        "agents": [
            {"archetype": "walker", "count": size, "target": f"t{1 - i}", "region": {"centre": end, "radius": 4}}
            for i, end in enumerate(ends)
        ],
    }
    return Trial(scene, 30 + 3 * size, all_reach(lambda i, a: a.x > 26 if i < size else a.x < 18))


def giants(draw: Random) -> Trial:
    """Large bodies of two sizes, often among small ones, go both ways through a door that any two fit abreast."""
    radius, large, small, degrees = (
        draw.uniform(0.7, 1.4),
        draw.randrange(2, 6),
        draw.choice((0, 15, 40)),
        draw.uniform(0, 360),
    )
    width, mass = 4 * radius * draw.uniform(1.1, 1.4), draw.choice((1, 4, 20))
    agents: list[Json] = []
    for target, side in (("east", degrees), ("west", degrees + 180)):
        offset = 0 if target == "east" else -1  # the wall is 1 m thick, and not centred on the origin
        agents += [
            {"archetype": kind, "target": target, "positions": block((x + offset, 0, -6), 5, large, side, 3)}
            for kind, x in (("large", -17), ("medium", -13.5))
        ]
        if small:
            agents.append(
                {"archetype": "walker", "target": target, "positions": block((-10 + offset, 0, -5), 11, small, side)}
            )
    scene = {
        "archetypes": {
            "walker": {},
            "medium": {"radius": (radius + RADIUS) / 2, "mass": (mass + 1) / 2},
            "large": {"radius": radius, "mass": mass},
        },
        "level": two_rooms(width, 1, degrees),
        "targets": [destination("east", turn((15, 0, 0), degrees)), destination("west", turn((-14, 0, 0), degrees))],
        "agents": agents,
    }
    limit = time_limit(22, 2 * (small + 2 * large * (radius / RADIUS) ** 2), width)
    return Trial(
        scene, limit, all_reach(lambda i, a: along(a, degrees) > 3 if i < 2 * large + small else along(a, degrees) < -2)
    )


def bystanders(draw: Random) -> Trial:
    """A crowd gets through a passage in which another has settled at its own destination, or wanders."""
    width, movers, settled, degrees = (
        draw.uniform(3, 7),
        draw.choice((1, 10, 30, 60)),
        draw.random() < 0.6,
        draw.uniform(0, 360),
    )
    rows, start = int(width - 0.2), 10
    others = rows * draw.randrange(5, 15)
    residents = {"archetype": "resident", "positions": block((4, 0, (1 - rows) / 2), rows, others, degrees)}
    scene = {
        "archetypes": {"walker": {"target_mask": 0}, "resident": {}},
        "level": two_rooms(width, 22, degrees),
        "targets": [destination("camp", turn((11, 0, 0), degrees))] if settled else [],
        "agents": [
            {"name": "movers", "archetype": "walker", "positions": block((-14, 0, -4), 9, movers, degrees)},
            residents,
        ],
        "timeline": [order("movers", turn((36, 0, 0), degrees), start)],
    }
    limit = start + time_limit(38, movers + others, width)

    def judge(run: Run) -> Verdict:
        through, figure = all_reach(lambda i, a: along(a, degrees) > 23, among=movers)(run)
        stay = fmean(-3 < along(a, degrees) < 25 for i, a in run.frames[limit].items() if i >= movers)
        return through and stay >= 0.9, f"{figure}; {stay:.0%} of the {'settled' if settled else 'wanderers'} stay"

    return Trial(scene, limit, judge)


def stream_past_idlers(draw: Random) -> Trial:
    """A stream of agents gets past idle friends in a passage, and sweeps none of them along with it."""
    trial = idlers(draw)
    while len(trial.scene["agents"][0]["positions"]) < 20:
        trial = idlers(draw)

    def judge(run: Run) -> Verdict:
        through, figure = trial.judge(run)
        places = {i: (a.x, a.z) for i, a in run.frames[0].items() if i >= 20}
        swept = max(math.dist(places[i], (frame[i].x, frame[i].z)) for frame in run.frames.values() for i in places)
        return through and swept <= 7, f"{figure}; one is pushed {swept:.1f} m (at most 7)"

    return Trial(trial.scene, trial.seconds, judge)


def idler_in_hallway(draw: Random) -> Trial:
    """A few agents of any size get through a passage that may be too narrow for them to pass the idle friend in it."""
    radius, movers, length, degrees = (
        draw.choice((0.4, 0.4, 0.8)),
        draw.randrange(1, 6),
        draw.uniform(2, 10),
        draw.uniform(0, 360),
    )
    scene = {
        "archetypes": {"mover": {"radius": radius, **STANDS_IDLE}, "idler": STANDS_IDLE},
        "level": two_rooms(2 * radius + draw.uniform(0.15, 1), length, degrees),
        "agents": [
            {"name": "movers", "archetype": "mover", "positions": block((-12, 0, -4), 5, movers, degrees, 2)},
            {"archetype": "idler", "positions": [turn((draw.uniform(0, length), 0, 0), degrees)]},
        ],
        "timeline": [order("movers", turn((length + 13, 0, 0), degrees))],
    }
    return Trial(scene, 40, all_reach(lambda i, a: along(a, degrees) > length + 3, among=movers))


def clutter(draw: Random) -> Trial:
    """A crowd crosses a hall among crates, box targets and colliders that came after the bake, at least 1.5 m apart."""
    size, degrees = draw.choice((1, 5, 30, 80)), draw.uniform(0, 360)
    walls = [
        ((-1, 0, -13), (71, 3, -12)),
        ((-1, 0, 12), (71, 3, 13)),
        ((-1, 0, -12), (0, 3, 12)),
        ((70, 0, -12), (71, 3, 12)),
    ]
    targets, timeline = [], []
    for i, (x, z) in enumerate((x, z) for x in (20, 28, 36, 44) for z in (-7.5, 0, 7.5)):
        if z and draw.random() < 0.3:
            continue
        kind = draw.choice(("kinematic", "sliding", "target", "collider"))
        depth, width, yaw = (
            draw.uniform(0.3, 1.2),
            draw.uniform(0.5, 2.2),
            degrees + draw.choice((0, draw.uniform(0, 180))),
        )
        position = turn((x, 0 if kind == "target" else 1, z + draw.uniform(-0.4, 0.4)), degrees)
        thing = {"name": f"{kind}{i}", "position": position}
        if kind == "target":
            targets.append({**thing, "yaw": math.radians(yaw % 360), "half_width": depth, "half_depth": width})
        elif kind == "collider":
            timeline.append(
                {"time": 0.1, "add_collider": {**thing, "rotation_deg": [0, yaw, 0], "half_extents": [depth, 1, width]}}
            )
        else:
            timeline.append(
                {
                    "time": 0.1,
                    "add_prop": {
                        **thing,
                        "kind": kind,
                        "yaw": math.radians(yaw % 360),
                        "half_extents": [depth, 1, width],
                    },
                }
            )
    rows = min(size, 9)
    scene = {
        "archetypes": {"walker": {"target_mask": 0}},
        "level": {"colliders": [box((-1, -1, -13), (71, 0, 13), degrees), *(box(*wall, degrees) for wall in walls)]},
        "targets": targets,
        "agents": [
            {"name": "crowd", "archetype": "walker", "positions": block((3, 0, (1 - rows) / 2), rows, size, degrees)}
        ],
        "timeline": [order("crowd", turn((62, 0, 0), degrees)), *timeline],
    }
    return Trial(scene, time_limit(60, size, 3, both_ways=False), all_reach(lambda i, a: along(a, degrees) > 48))


def unreachable(draw: Random) -> Trial:
    """A squad is ordered to a point that it cannot reach. Each agent ends near it, and arrives exactly once."""
    kind = draw.choice(("thin wall", "thick wall", "pen", "roof", "island", "off the map"))
    size, degrees, gap, z = draw.choice((1, 1, 6, 25)), draw.uniform(0, 360), draw.uniform(1, 4), draw.uniform(-1, 1)
    boxes: list[tuple[Point, Point]] = [((-25, -1, -20), (25, 0, 20))]
    # In each case, `gap` is the distance on the plan from the goal to the nearest ground that the squad can reach.
    goal: Point
    if kind == "thin wall":
        gap = draw.uniform(0.05, 0.25)
        boxes.append(((5 - gap, 0, -6), (5 + gap, 3, 6)))
        goal = (5, 0, z)
    elif kind in ("thick wall", "roof"):
        boxes.append(((0, 0, -7), (14, 3, 7)))
        goal = (draw.choice((gap, 14 - gap)), 3 if kind == "roof" else 0, z)
    elif kind == "pen":
        boxes += [
            ((0, 0, -7), (0.3, 3, 7)),
            ((13.7, 0, -7), (14, 3, 7)),
            ((0, 0, -7), (14, 3, -6.7)),
            ((0, 0, 6.7), (14, 3, 7)),
        ]
        goal = (draw.choice((gap, 14 - gap)), 0, z)
    elif kind == "island":
        gap += 4
        boxes.append(((28, -1, -5), (38, 0, 5)))
        goal = (25 + gap, 0, z)
    else:
        gap = draw.uniform(2, 60)
        goal = (25 + gap, 0, 10 * z)
    point = turn(goal, degrees)
    scene = {
        "archetypes": {"walker": STANDS_IDLE},
        "settings": {"events": {"arrivals": True}},
        "level": {"colliders": [box(*corners, degrees) for corners in boxes]},
        "agents": [
            {
                "name": "squad",
                "archetype": "walker",
                "positions": block((-20, 0, draw.uniform(-15, 10)), 5, size, degrees),
            }
        ],
        "timeline": [order("squad", point)],
    }
    limit, allowed = time_limit(55, size, 4), gap + 1 + math.sqrt(size)

    def judge(run: Run) -> Verdict:
        once = sum(n == 1 for n in Counter(e["agent"] for e in run.log if e["event"] == "arrival").values())
        near = sum(
            math.hypot(a.x - point[0], a.z - point[2]) < allowed and abs(a.y) < 0.1 for a in run.frames[limit].values()
        )
        return once == near == size, f"{kind}: of {size}, {once} arrive once and {near} end within {allowed:.1f} m"

    return Trial(scene, limit, judge, trace_every=60 * limit)


def pack(draw: Random) -> Trial:
    """A faster pack keeps up with prey that turns at the corners of a grid of streets, and keeps landing blows."""
    size, speed, street, degrees = draw.randrange(3, 26), draw.uniform(3, 6), draw.uniform(2.5, 5), draw.uniform(0, 360)
    pitch, seconds, prey_speed = draw.uniform(9, 14), 45, speed * draw.uniform(0.5, 0.85)
    corners = [(0, 0), (1, 0)]
    while (len(corners) - 2) * pitch < seconds * prey_speed:
        x, z = corners[-1]
        onward = [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]
        corners.append(draw.choice([c for c in onward if c != corners[-2] and min(c) >= 0 and max(c) <= 3]))
    half, far = street / 2, 3 * pitch + 12
    houses = [
        box((x * pitch + half, 0, z * pitch + half), ((x + 1) * pitch - half, 3, (z + 1) * pitch - half), degrees)
        for x in range(3)
        for z in range(3)
    ]
    path = [turn((x * pitch, 0, z * pitch), degrees) for x, z in corners]
    scene = {
        "archetypes": {"wolf": {"movement": {"max_speed": speed}, "attack": {"swing": {"enabled": True}}}},
        "level": {"colliders": [box((-12, -1, -12), (far, 0, far), degrees), *houses]},
        "targets": [{"name": "prey", "position": path[0], "path": path[1:], "speed": prey_speed}],
        "agents": [{"archetype": "wolf", "positions": block((-8, 0, -2), 5, size, degrees)}],
    }
    leg, share = divmod(seconds * prey_speed / pitch, 1)
    prey = [a + share * (b - a) for a, b in zip(path[int(leg)], path[int(leg) + 1], strict=True)]

    def judge(run: Run) -> Verdict:
        hits = [
            sum(e["event"] == "damage" and 0 < e["step"] - 900 * third <= 900 for e in run.log) for third in range(3)
        ]
        near = sum(math.dist(a[:3], prey) < 4 + size / 2 for a in run.frames[seconds].values())
        return min(hits[1:]) >= 3 and near == size, f"{hits} hits in each 15 s; {near} of {size} keep up"

    return Trial(scene, seconds, judge, trace_every=60 * seconds)


def guarded_passage(draw: Random, mass: float, movers: int) -> Trial:
    """Ranks of hostile agents, or of friends who hold position, close a passage to a squad under an order."""
    files, ranks, degrees = draw.randrange(2, 7), draw.randrange(2, 4), draw.uniform(0, 360)
    hostile, spacing = draw.random() < 0.5, 2 * RADIUS + 0.02
    guards = block((8, 0, spacing * (1 - files) / 2), files, files * ranks, degrees, spacing)
    guard = {**STANDS_IDLE, "mass": mass}
    # The hostile guards notice nobody until they touch, or they would break ranks to charge.
    enemies = {
        "walker": {"attack": {"hostile_mask": 2}},
        "guard": {**guard, "layer": 1, "attack": {"hostile_mask": 1, "aggro_radius": 0.1}},
    }
    scene = {
        "archetypes": enemies if hostile else {"walker": {}, "guard": guard},
        "level": two_rooms(spacing * files + 0.1, 20, degrees),
        "agents": [
            {"name": "movers", "archetype": "walker", "positions": block((-8, 0, -1), 3, movers, degrees)},
            {"archetype": "guard", "positions": guards, "hold_position": not hostile},
        ],
        "timeline": [order("movers", turn((33, 0, 0), degrees))],
    }

    def judge(run: Run) -> Verdict:
        furthest = [max(along(frame[i], degrees) for frame in run.frames.values()) for i in range(movers)]
        past, pressed = sum(x > 13 for x in furthest), max(furthest) > 5
        who = "hostiles" if hostile else "holders"
        return (
            past == 0 and pressed,
            f"{past} of {movers} pass {ranks} ranks of {who} at 8 m; one gets to {max(furthest):.1f} m",
        )

    return Trial(scene, 30, judge)


def blockade(draw: Random) -> Trial:
    """Heavy guards keep a squad out of a passage."""
    return guarded_passage(draw, draw.choice((10, 20)), draw.choice((1, 3, 8)))


def picket(draw: Random) -> Trial:
    """Guards of their own weight keep a few agents out of a passage."""
    return guarded_passage(draw, 1, draw.choice((1, 1, 3)))


def two_sieges(draw: Random) -> Trial:
    """Two hordes press on two targets so near each other that the hordes merge. Both come to rest."""
    size, apart, degrees = draw.randrange(60, 201), draw.uniform(2, 9), draw.uniform(0, 360)
    angles, bearing = (degrees, degrees + 180), draw.uniform(-100, 100)
    targets = [turn((apart / 2, 0, 0), a) for a in angles]
    scene = {
        "archetypes": WALKER,
        "targets": [{"name": f"t{i}", "position": position} for i, position in enumerate(targets)],
        "agents": [
            {
                "archetype": "walker",
                "count": size,
                "target": f"t{i}",
                "region": {"centre": turn((25, 0, 0), a + bearing), "radius": 0.65 * math.sqrt(size)},
            }
            for i, a in enumerate(angles)
        ],
    }

    def judge(run: Run) -> Verdict:
        last = [run.frames[time] for time in range(45, 51)]
        walked = [sum(math.dist(a[i][:3], b[i][:3]) for a, b in pairwise(last)) for i in range(2 * size)]
        restless, overlap = fmean(metres > 0.25 for metres in walked), overlap_p99(run, last[-1])
        pressed = all(any(math.dist(a[:3], target) < 1.5 for a in last[-1].values()) for target in targets)
        return (
            restless <= 0.05 and overlap <= MAX_OVERLAP and pressed,
            f"{restless:.0%} move over 0.25 m in the last 5 s (at most 5%); overlap {overlap:.2f}; "
            f"{'both targets are' if pressed else 'a target is not'} reached",
        )

    return Trial(scene, 50, judge)


def formations(draw: Random) -> Trial:
    """On a Moving AI map or a real mesh, swordsmen of mixed speeds march a listed route in formation, and form up."""
    shape = draw.choice(("box", "box", "line", "wedge", "column"))
    on_tiles = draw.random() < 0.6
    size = draw.randrange(20, 101 if on_tiles else 41)
    setting, places, end, length = march_on_tiles(draw, size) if on_tiles else march_on_mesh(draw)
    formation: Json = {"shape": shape, "columns": min(size // 2, 16)} if shape == "line" else {"shape": shape}
    march: Json = {"group": "troop", "position": end, "formation": formation}
    if shape != "column" and draw.random() < 0.5:
        march["facing_deg"] = draw.randrange(360)
    slowest = 0.8 * SPEED
    scene = {
        "archetypes": {"soldier": {"height": 1.5, "target_mask": 0, "movement": {"max_speed": [slowest, 1.2 * SPEED]}}},
        **setting,
        "agents": [{"name": "troop", "archetype": "soldier", "count": size, **places}],
        "timeline": [{"step": 0, "order": march}],
    }

    def judge(run: Run) -> Verdict:
        ends = [event for event in run.log if event["event"] == "order_end"]
        if not ends:
            return False, f"a {shape} of {size} has not arrived"
        last = list(run.frames[max(run.frames)].values())
        # Those who are in their slots are about a spacing, which is 1.5 m, from their nearest neighbours, and face one
        # way.
        gaps = [min(math.dist(a[:3], b[:3]) for b in last if b is not a) for a in last]
        yaw = math.radians(march["facing_deg"]) if "facing_deg" in march else sorted(a.yaw for a in last)[size // 2]
        in_place = sum(
            gap > 1 and (shape == "column" or abs(math.remainder(a.yaw - yaw, math.tau)) < 0.2)
            for gap, a in zip(gaps, last, strict=True)
        )
        farthest = max(math.dist(a[:3], end) for a in last)
        reach = 5 + (0.75 * size if shape == "column" else 3 * math.sqrt(size))
        overlap = max(overlap_p99(run, run.frames[time]) for time in run.frames if time and time % 4 == 0)
        return (
            ends[0]["outcome"] in ("done", "as_near_as_possible")
            and in_place >= 0.95 * size
            and farthest <= reach
            and overlap <= MAX_OVERLAP,
            f"a {shape} of {size}: {ends[0]['outcome']} at {ends[0]['step'] / 60:.0f} s; {in_place} in place; "
            f"the farthest {farthest:.0f} m from the point, of {reach:.0f} m; overlap {overlap:.2f}",
        )

    return Trial(scene, time_limit((length + 15) * SPEED / slowest, size, 2, both_ways=False), judge)


def march_on_tiles(draw: Random, size: int) -> tuple[Json, Json, list[float], float]:
    """The scene's level, the group's placement, the end and the length of a listed route on a Moving AI map."""
    path, ground, listed = moving_ai_map(draw)
    start, (x, z), length = draw.choice(listed)
    places = [[column + 0.5, 0, row + 0.5] for column, row in flood(ground, start, size)][:size]
    return {"level": {"file": str(path), "cell_size": 1}}, {"positions": places}, [x + 0.5, 0, z + 0.5], length


def march_on_mesh(draw: Random) -> tuple[Json, Json, list[float], float]:
    """The same on a real mesh."""
    path, listed = real_mesh(draw)
    route = draw.choice(listed)
    region = {"centre": route[:3], "radius": 6, "heights": [route[1] - 2, route[1] + 2], "reachable_from": "start"}
    setting = {"level": {"file": str(path)}, "targets": [destination("start", route[:3])]}
    return setting, {"region": region}, route[3:6], route[6]


FAMILIES = (
    meshes,
    game_maps,
    tile_maps,
    crossroads,
    shared_door,
    two_way_door,
    pinch,
    giants,
    bystanders,
    stream_past_idlers,
    idler_in_hallway,
    clutter,
    unreachable,
    pack,
    blockade,
    picket,
    two_sieges,
    formations,
)
