using System;
using System.Diagnostics;
using Throng;

// horde.c in C#. With no arguments it runs the tests instead.
static class Horde
{
    static int Main(string[] arguments)
    {
        if (arguments.Length == 0) return Tests.Run();
        var def = WorldDef.Default();
        (def.Capacity, def.Seed, def.Threads) = (int.Parse(arguments[1]), 7, 1);
        using var world = new World(def);

        var zombieDef = ArchetypeDef.Default();
        zombieDef.Movement.MaxSpeed = new FloatRange(2.5f, 4);
        ArchetypeId zombie = world.ArchetypeCreate(zombieDef);

        var positions = new Vec3[def.Capacity];
        for (int i = 0; i < positions.Length; i++) positions[i] = new Vec3(i % 300, 0, i / 300);
        world.AgentsSpawn(SpawnDef.Default(zombie), positions);
        TargetId runner = world.TargetCreate(TargetDef.Default());
        if (arguments[0] == "walled")
        {
            var wall = ColliderDef.Default(Shape.Box);
            (wall.Position, wall.HalfExtents) = (new Vec3(10, 1, -2), new Vec3(6, 1, 0.5f));
            world.AddCollider(wall);
            world.Bake(BakeDef.Default());
        }
        string simd = Library.SimdName(world.GetStats().Simd);

        for (string line; (line = Console.ReadLine()) != null;)
        {
            TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime;
            for (int frames = int.Parse(line); frames > 0; frames--)
            {
                world.TargetSetPosition(runner, new Vec3(world.StepCount() / 32f, 0, -8));
                world.Step();
                world.AgentsRead(Agent.Position, positions);
            }
            double seconds = (Process.GetCurrentProcess().TotalProcessorTime - start).TotalSeconds;
            int x = (int)(positions[0].X * 1000.0);
            Console.WriteLine(FormattableString.Invariant($"{world.Hash():x16} {x} {simd} {seconds}"));
        }
        return 0;
    }
}
