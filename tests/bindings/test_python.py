"""The Python binding, as installed. .ci/check-python runs it in a folder that holds C's layouts.txt."""

import copy
import ctypes
import gc
import unittest
from pathlib import Path

import numpy as np
import throng
from throng import AgentField, Status

GROUND = [(-20, 0, -20), (-20, 0, 20), (20, 0, 20), (20, 0, -20)]


class Binding(unittest.TestCase):
    def setUp(self):
        self.world = throng.World()
        self.addCleanup(self.world.close)
        self.spawn = throng.SpawnDef(archetype=self.world.archetype_create(throng.ArchetypeDef()))
        self.agents, _ = self.world.agents_spawn(self.spawn, [(2 * i, 0, 0) for i in range(5)])

    def refused(self, status, words, call, *arguments):
        with self.assertRaisesRegex(throng.ThrongError, words) as caught:
            call(*arguments)
        self.assertEqual(caught.exception.status, status)

    def test_layouts_are_those_of_c(self):
        ours = {}
        for name, kind in vars(throng).items():
            if isinstance(kind, type) and issubclass(kind, ctypes.Structure):
                ours[name.lower()] = str(ctypes.sizeof(kind))
                for member, _ in kind._fields_:
                    ours[f"{name.lower()}.{member.replace('_', '')}"] = str(getattr(kind, member).offset)
        self.assertEqual(ours, dict(line.split() for line in Path("layouts.txt").read_text().splitlines()))

    def test_errors_carry_the_message(self):
        self.refused(Status.ERROR_ARGUMENT, "capacity", throng.World, throng.WorldDef(capacity=-1))
        self.refused(Status.ERROR_ARGUMENT, "position", self.world.agent_spawn, self.spawn, (np.nan, 0, 0))

    def test_a_stale_id_is_refused(self):
        self.world.agent_despawn(self.agents[0])
        self.assertFalse(self.world.agent_alive(self.agents[0]))
        self.refused(Status.ERROR_STALE_ID, "agent", self.world.agent_despawn, self.agents[0])
        self.refused(Status.ERROR_STALE_ID, "agent", self.world.agents_read, AgentField.YAW, self.agents)

    def test_wrong_arrays_are_refused(self):
        world, before = self.world, self.world.hash()
        for call in (
            lambda: world.agents_spawn(self.spawn, np.zeros((4, 2))),
            lambda: world.agents_spawn(self.spawn, np.zeros(3)),
            lambda: world.agents_despawn(np.zeros(2, np.int64)),
            lambda: world.agents_relocate(self.agents, np.zeros((4, 3)), 1),
            lambda: world.agents_write(AgentField.YAW, self.agents, [1, 2]),
            lambda: world.agents_write(AgentField.CLIP, self.agents, 1.5),
            lambda: world.agents_write(AgentField.CLIP, self.agents, 2**40),
            lambda: world.agents_read(AgentField.POSITION, out=np.zeros((4, 3), np.float32)),
            lambda: world.agents_read(AgentField.POSITION, out=np.zeros((5, 3))),
            lambda: world.agents_read(AgentField.YAW, out=np.zeros(10, np.float32)[::2]),
            lambda: world.write_instances(out=np.zeros((5, 3), np.float32)),
            lambda: world.add_tile_grid(throng.TileGridDef(columns=3, rows=2), np.ones((3, 2), np.uint8)),
            lambda: throng.mesh_def(GROUND, [0, 1, 2]),
            lambda: world.archetype_create(throng.TargetDef()),
            lambda: world.restore(world),
        ):
            with self.subTest(line=call.__code__.co_firstlineno):
                self.assertRaises((ValueError, TypeError, OverflowError), call)
        self.assertEqual(world.hash(), before)

    def test_a_closed_world_takes_its_dependants_with_it(self):
        self.world.add_collider(throng.mesh_def(GROUND, [(0, 1, 2), (0, 2, 3)]))
        self.world.bake(throng.BakeDef())
        snapshot, surface = self.world.snapshot(), self.world.surface()
        feed = throng.Feed(self.world, throng.FeedDef())
        self.refused(Status.ERROR_STATE, "of your own", throng.Field, surface, throng.FieldDef())
        self.assertRaises(TypeError, copy.copy, self.world)
        self.world.close()
        with throng.World() as other:
            self.assertRaises(throng.ClosedError, other.restore, snapshot)
        for call in (self.world.step, self.world.events, surface.get_info, lambda: feed.write((0, 0, 0), 100)):
            self.assertRaises(throng.ClosedError, call)

    def test_structs_refuse_what_they_cannot_hold(self):
        definition = throng.ArchetypeDef(name="züge")
        self.assertEqual(self.world.archetype_get(self.world.archetype_create(definition)).name, "züge")
        self.assertRaises(AttributeError, setattr, definition.movement, "max_sped", 1)
        self.assertRaises(ValueError, throng.ArchetypeDef, name="x" * 64)
        self.assertRaises(ValueError, throng.TargetDef, position=(1, 2))
        self.assertRaises(OverflowError, throng.WorldDef, capacity=2**32 + 1)

    def test_fields_go_in_and_out(self):
        world = self.world
        world.agents_write(AgentField.USER_DATA, self.agents, np.arange(5, dtype=np.uint64) + 2**63)
        world.agents_write(AgentField.VELOCITY, self.agents[::2], (1, 0, 2))
        world.agent_write(AgentField.HOLD_POSITION, self.agents[1], True)
        self.assertEqual(world.agent_read(AgentField.USER_DATA, self.agents[4]), 2**63 + 4)
        self.assertEqual(world.agents_read(AgentField.VELOCITY, self.agents)[:, 2].tolist(), [2, 0, 2, 0, 2])
        self.assertEqual(world.agents_read(AgentField.HOLD_POSITION, self.agents).tolist(), [0, 1, 0, 0, 0])
        for field in AgentField:
            self.assertEqual(len(world.agents_read(field)), 5)

    def test_typed_accessors(self):
        world, agent = self.world, self.agents[2]
        world.agent_set_speed_multiplier(agent, 2.0)
        world.agent_set_velocity(agent, (1, 0, 2))
        world.agent_set_hold_position(agent, True)
        world.agent_set_user_data(agent, 2**63 + 4)
        self.assertEqual(world.agent_get_speed_multiplier(agent), 2)
        self.assertEqual(tuple(world.agent_get_velocity(agent)), (1, 0, 2))
        self.assertIs(world.agent_get_hold_position(agent), True)
        self.assertEqual(world.agent_get_user_data(agent), 2**63 + 4)
        for field in set(AgentField) - {AgentField.ID}:
            typed, untyped = getattr(world, f"agent_get_{field.name.lower()}")(agent), world.agent_read(field, agent)
            self.assertEqual((type(typed), typed), (type(untyped), untyped))

    def test_queries_instances_and_events(self):
        world = self.world
        query = throng.QueryDef(kind=throng.QueryKind.SPHERE, radius=3)
        self.assertEqual(world.query(query)["what"]["index"].tolist(), self.agents["index"][:2].tolist())
        self.assertEqual(len(world.query(query, 1)), 1)
        self.assertEqual(len(world.list(throng.Kind.AGENT)), 5)
        self.assertEqual(sorted(world.write_instances()["position"]["x"]), [0, 2, 4, 6, 8])
        blow = throng.BlowDef()
        blow.damage.amount = 1e6
        world.agents_damage(self.agents[3:], blow)
        world.step()
        self.assertCountEqual(world.events().deaths["agent"].tolist(), self.agents[3:].tolist())
        self.assertEqual(len(world.events().links), 0)

    def test_saves_snapshots_and_recordings(self):
        world, chunks = self.world, []
        recording = throng.RecordingDef()
        recording.output.write = lambda data, size, _: chunks.append(ctypes.string_at(data, size)) or 1
        world.start_recording(recording)
        del recording
        gc.collect()
        world.target_create(throng.TargetDef(position=(0, 0, 9)))
        snapshot = world.snapshot()
        world.step()
        world.snapshot_into(snapshot)
        saved, then = world.save(), world.hash()
        world.stop_recording()
        world.step()
        world.restore(snapshot)
        self.assertEqual(world.hash(), then)
        with throng.World() as other, throng.Replay(throng.WorldDef(), b"".join(chunks)) as replay:
            other.load(saved)
            replay.step()
            self.assertEqual((other.hash(), replay.world().hash()), (then, then))
        tape = b"".join(chunks)

        def read(offset, into, size, _context):
            ctypes.memmove(into, tape[offset : offset + size], size)
            return True

        with throng.replay_open(throng.WorldDef(), throng.ReadHook(length=len(tape), read=read)) as replay:
            gc.collect()
            replay.step()
            self.assertEqual(replay.world().hash(), then)
        self.assertEqual(throng.save_rules_version(saved), throng.rules_version())

    def test_routes_without_a_world(self):
        with throng.Level() as level:
            level.add_collider(throng.heightfield_def(np.zeros((11, 21)), 1))
            field = throng.Field(level.bake(throng.BakeDef()), throng.FieldDef())
        gc.collect()
        field.build((18, 0, 5))
        points, route = field.route((2, 0, 5))
        self.assertEqual(points.shape, (route.point_count, 3))
        self.assertAlmostEqual(route.length, 16, delta=0.5)
        self.assertGreater(field.follow(throng.FollowerDef(), 1, (2, 0, 5))[0].x, 2.5)

    def test_units_and_warnings(self):
        with throng.World(throng.WorldDef(units_per_metre=100)) as world:
            self.assertAlmostEqual(world.get_defaults(throng.FollowerDef).speed, 100 * throng.FollowerDef().speed, 3)
        self.world.add_collider(throng.ColliderDef())
        self.world.target_create(throng.TargetDef())
        self.assertRegex(" ".join(self.world.check()), "no baked surface")


if __name__ == "__main__":
    unittest.main()
