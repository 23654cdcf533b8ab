"""throng.io, as installed. .ci/check-python runs it in a folder that holds C's io_layouts.txt."""

import ctypes
import gc
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import throng
from throng import AgentField, Status, io

ROOM = "type octile\nheight 4\nwidth 7\nmap\n@@@@@@@\n@..@..@\n@..@..@\n@@@@@@@\n"
FLOORS = "".join(
    f"o {name}\nv {x} 0 0\nv {x} 0 8\nv {x + 8} 0 8\nv {x + 8} 0 0\nf -4 -3 -2 -1\n"
    for name, x in (("Ground", 0), ("Décor", 20))
)


def layer(name, tiles):
    return {"type": "tilelayer", "name": name, "width": 5, "height": 1, "data": tiles}


class InputAndOutput(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return self.folder / name

    def islands(self, file):
        level = throng.Level()
        file.add_to(level)
        return level.bake(throng.BakeDef()).get_info().islands

    def program(self, *arguments):
        command = [os.environ["THRONG_PROGRAM"], "run", "builtin:door", "--set", "agents.0.count=40", *arguments]
        return json.loads(subprocess.check_output([*command, "--json"]))

    def door(self):
        return io.Stage(io.Scene("builtin:door", {"agents.0.count": np.int64(40)}))

    def test_layouts_are_those_of_c(self):
        ours = {}
        for name in io.__all__:
            kind = getattr(io, name)
            if isinstance(kind, type) and issubclass(kind, ctypes.Structure):
                ours[name.lower()] = str(ctypes.sizeof(kind))
                for member, _ in kind._fields_:
                    ours[f"{name.lower()}.{member.replace('_', '')}"] = str(getattr(kind, member).offset)
        self.assertEqual(ours, dict(line.split() for line in Path("io_layouts.txt").read_text().splitlines()))

    def test_there_is_one_core(self):
        mapped = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
        self.assertEqual(len([path for path in mapped if "libthrong.so" in path]), 1)

    def test_a_level_file_gives_a_world_its_walls(self):
        with throng.World() as world:
            io.LevelFile(self.file("room.map", ROOM), cell_size=4).add_to(world)
            world.bake(throng.BakeDef())
            self.assertEqual(world.surface().get_info().islands, 2)

    def test_rules_choose_meshes(self):
        path = self.file("floors.obj", FLOORS)
        self.assertEqual(self.islands(io.LevelFile(path)), 2)
        self.assertEqual(self.islands(io.LevelFile(path, rules={"Décor": io.LAYER_NONE})), 1)

    def test_solid_layers_choose_walls(self):
        tiled = {"orientation": "orthogonal", "width": 5, "height": 1, "tilewidth": 16, "tileheight": 16}
        tiled["layers"] = [layer("Hedges", [0, 1, 0, 1, 0]), layer("Rocks", [0, 0, 1, 0, 0])]
        path = self.file("garden.tmj", json.dumps(tiled))
        self.assertEqual(self.islands(io.LevelFile(path, cell_size=4, solid_layers=["Hedges"])), 3)
        self.assertEqual(self.islands(io.LevelFile(path, cell_size=4, solid_layers=["Rocks"])), 2)

    def test_ldtk_options_choose_levels_and_values(self):
        def level(depth, cells):
            grid = {"__identifier": "Terrain", "__type": "IntGrid", "__gridSize": 8, "__cWid": 5, "__cHei": 1}
            return {"pxWid": 40, "pxHei": 8, "worldDepth": depth, "layerInstances": [grid | {"intGridCsv": cells}]}

        caves = {"identifier": "Caves", "levels": [level(0, [0, 0, 0, 0, 0]), level(1, [0, 1, 0, 2, 0])]}
        path = self.file("game.ldtk", json.dumps({"worlds": [{"identifier": "Sky"}, caves]}))
        self.assertRaisesRegex(throng.ThrongError, "give world", io.LevelFile, path)
        self.assertEqual(self.islands(io.LevelFile(path, cell_size=4, world="Caves", depth=1)), 3)
        self.assertEqual(self.islands(io.LevelFile(path, cell_size=4, world="Caves", depth=1, solid_values=[2])), 2)

    def test_markers_and_notes_outlive_their_file(self):
        path = self.file(
            "town.tmx",
            '<map width="4" height="4" tilewidth="8" tileheight="8"><objectgroup name="Places">'
            '<object name="Café" type="shop" x="8" y="16"/>'
            '<object name="Patrol"><polyline points="0,0 8,24"/></object></objectgroup></map>',
        )
        with io.Scene(path, {"level.cell_size": 2}) as scene:
            file = scene.level_file()
            (cafe, patrol), notes = file.markers(), file.notes()
            with throng.World(throng.WorldDef(units_per_metre=32, plane=throng.Plane.XY)) as world:
                self.assertEqual([tuple(each.position) for each in file.markers("Café", world=world)], [(64, 128, 0)])
        self.assertRaises(throng.ClosedError, file.markers)
        self.assertEqual((cafe.name, cafe.type, cafe.layer), ("Café", "shop", "Places"))
        self.assertEqual((cafe.shape, tuple(cafe.position)), (io.MarkerShape.POINT, (2, 0, 4)))
        self.assertEqual(patrol.points.tolist(), [[0, 0, 0], [2, 0, 6]])
        self.assertRegex(*notes, "give solid_layers")
        self.assertIsNone(io.Scene("builtin:door").level_file())

    def test_a_scene_runs_as_in_the_program(self):
        stage = self.door()
        stage.step(30)
        self.assertEqual(f"{stage.world.hash():016x}", self.program("--steps", "30")["hash"])
        self.assertEqual(stage.world.agents_read(AgentField.POSITION, stage.agents()).shape, (40, 3))
        self.assertEqual(tuple(stage.world.target_get(stage.find_target("yard")).position), (50, 0, 14))

    def test_a_scene_is_parsed_and_finds_its_files(self):
        self.file("room.map", ROOM)
        text = json.dumps({"steps": 7, "seed": 5, "level": {"file": "room.map", "cell_size": 4}})
        scene = io.Scene.parse(text, self.folder / "scene.json", {"steps": 9})
        self.assertEqual((scene.steps(), scene.get_world_def().seed), (9, 5))
        self.assertEqual(scene.bake(scene.get_bake_def()).get_info().islands, 2)
        stage = io.Stage(scene, scene.get_world_def())
        self.assertEqual(stage.world.get_settings(), scene.get_settings())
        self.assertEqual(len(stage.agents()), 0)
        self.assertIn("door", io.builtin_scenes())

    def test_a_stage_goes_back(self):
        stage = self.door()
        stage.save(self.folder / "start.save")
        start, snapshot = stage.world.hash(), stage.world.snapshot()
        stage.step(5)
        stage.world.restore(snapshot)
        self.assertEqual(stage.world.hash(), start)
        stage.step(5)
        stage.load(self.folder / "start.save")
        self.assertEqual(stage.world.hash(), start)

    def test_a_picture_is_the_programs(self):
        stage = self.door()
        stage.step(10)
        io.picture(stage.world).save(self.folder / "ours.png")
        self.program("--steps", "10", "--picture", self.folder / "theirs.png")
        self.assertEqual((self.folder / "ours.png").read_bytes(), (self.folder / "theirs.png").read_bytes())

    def test_pictures_follow_their_options(self):
        stage, definition = self.door(), io.PictureDef(width=300, height=200)
        stage.step(10)
        pictures = [
            io.picture(stage.world, definition),
            io.picture(stage.world, definition, colouring=io.PictureColouring.SPEED),
            io.picture(stage.world, definition, selected=stage.agents()[:1]),
            io.picture(
                stage.world, definition, selected=stage.agents()[:1], overlays=throng.OverlayDef(steering=False)
            ),
            io.picture(stage.world.surface(), definition),
        ]
        self.assertEqual({each.pixels().shape for each in pictures}, {(200, 300, 3)})
        self.assertEqual(len({each.pixels().tobytes() for each in pictures}), len(pictures))
        self.assertEqual(definition, io.PictureDef(width=300, height=200))

    def test_each_selected_agent_has_its_overlays(self):
        stage = self.door()
        stage.step(30)
        by_z = stage.agents()[np.argsort(stage.world.agents_read(AgentField.POSITION, stage.agents())[:, 2])]
        arrows = throng.OverlayDef(steering=False, flow_cell=False, standoff=False, velocity=True, labels=False)
        first, second = (io.picture(stage.world, overlays=arrows, selected=by_z[ends]) for ends in ([0, -1], [-1, 0]))
        self.assertTrue(np.array_equal(first.pixels(), second.pixels()))

    def test_lifetimes(self):
        world = self.door().world
        gc.collect()
        self.assertEqual(world.agent_count(), 40)
        with io.Scene("builtin:door") as scene:
            stage = io.Stage(scene)
            world = stage.world
        for call in (stage.step, world.step, lambda: io.picture(world), lambda: io.Stage(scene)):
            self.assertRaises(throng.ClosedError, call)

    def test_bad_input_is_refused(self):
        stage = self.door()
        for words, call in (
            ("absent.obj", lambda: io.LevelFile(self.folder / "absent.obj")),
            ("cout", lambda: io.Scene("builtin:door", {"agents.0.cout": 1})),
            ("gate", lambda: stage.find(throng.Kind.PROP, "gate")),
            ("each side", lambda: io.picture(stage.world, width=1)),
            ("absent", lambda: io.picture(stage.world, width=32).save(self.folder / "absent/a.png")),
        ):
            with self.assertRaisesRegex(throng.ThrongError, words) as caught:
                call()
            self.assertGreater(caught.exception.status, Status.PARTIAL)
        self.assertRaises(ValueError, io.Scene, "builtin:door\0more")
        self.assertRaises(AttributeError, io.LevelFile, "a.obj", scael=2)
        self.assertRaises(TypeError, io.LevelFile, "a.tmx", solid_layers="Walls")
        self.assertRaises(TypeError, io.picture, stage)
        self.assertRaises(TypeError, io.Stage, stage)


if __name__ == "__main__":
    unittest.main()
