using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Throng;

// The C# binding, as packaged. .ci/check-csharp runs it in a folder that holds C's layouts.txt.
// Each public method is a test, on a world of its own with five agents in a row.
sealed partial class Tests
{
    readonly World _world = new(WorldDef.Default());
    readonly AgentId[] _agents = new AgentId[5];
    readonly SpawnDef _spawn;

    Tests()
    {
        _spawn = SpawnDef.Default(_world.ArchetypeCreate(ArchetypeDef.Default()));
        _world.AgentsSpawn(_spawn, Enumerable.Range(0, 5).Select(i => new Vec3(2 * i, 0, 0)).ToArray(), _agents);
    }

    public static int Run()
    {
        int failed = 0;
        var all = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly);
        foreach (MethodInfo test in all)
        {
            var tests = new Tests();
            try { test.Invoke(tests, null); }
            catch (TargetInvocationException error)
            {
                Console.WriteLine($"{test.Name}: {error.InnerException}");
                failed++;
            }
            tests._world.Dispose();
        }
        Console.WriteLine($"{RuntimeInformation.FrameworkDescription}: {all.Length - failed} passed, {failed} failed");
        return failed;
    }

    static void Equal<T>(T found, T wanted, [CallerLineNumber] int line = 0)
    {
        if (!Equals(found, wanted)) throw new InvalidOperationException($"line {line}: {found}, not {wanted}");
    }

    static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T error) { return error; }
        throw new InvalidOperationException($"line {line}: no {typeof(T).Name}");
    }

    public void LayoutsAreThoseOfC()
    {
        var ours = new HashSet<string>();
        var structs = typeof(World).Assembly.GetExportedTypes().Where(type => type.IsValueType && !type.IsEnum);
        foreach (Type type in structs.Where(type => !type.ContainsGenericParameters && type != typeof(WorldEvents)))
        {
            string name = type == typeof(FloatRange) ? "range" : type.Name.ToLowerInvariant();
            ours.Add($"{name} {Marshal.SizeOf(type)}");
            foreach (var field in type.GetFields(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance))
                ours.Add($"{name}.{field.Name.TrimStart('_').ToLowerInvariant()} {Marshal.OffsetOf(type, field.Name)}");
        }
        string[] theirs = File.ReadAllLines("layouts.txt");
        Equal(theirs.Length > 0, true);
        Equal(string.Join(", ", theirs.Except(ours)), "");
    }

    public void ErrorsCarryTheMessage()
    {
        var def = WorldDef.Default();
        def.Capacity = -1;
        Equal(Throws<ThrongException>(() => new World(def).Dispose()).Message.Contains("capacity"), true);
        Equal(Throws<ThrongException>(() => _world.ArchetypeCreate(default)).Status, Status.ErrorArgument);
    }

    public void AStaleIdIsRefused()
    {
        _world.AgentDespawn(_agents[0]);
        Equal(_world.AgentAlive(_agents[0]), false);
        Equal(Throws<ThrongException>(() => _world.AgentDespawn(_agents[0])).Status, Status.ErrorStaleId);
        Equal(Throws<ThrongException>(() => _world.AgentRead(Agent.Yaw, _agents[0])).Status, Status.ErrorStaleId);
    }

    public void WrongLengthsAreRefused()
    {
        Throws<ArgumentException>(() => _world.AgentsSpawn(_spawn, new Vec3[6], _agents));
        Throws<ArgumentException>(() => _world.AgentsRelocate(_agents, new Vec3[4], 1));
        Throws<ArgumentException>(() => _world.AgentsRead(Agent.Position, new Vec3[4]));
        Throws<ArgumentException>(() => _world.AgentsWrite<float>(Agent.Yaw, _agents, new float[2]));
        Throws<ArgumentException>(() => _world.AddTileGrid(TileGridDef.Default(3, 2), new byte[5]));
        Throws<ArgumentException>(() => _world.AddMesh(ColliderDef.Default(), new Vec3[3], new uint[4]));
        Throws<ArgumentException>(() => _ = _world.Events.Deaths[0]);
        Throws<IndexOutOfRangeException>(() => new View().Matrix[16] = 1);
        Throws<ThrongException>(() => _world.AgentRead(default(AgentField<byte>), _agents[0]));
        Equal(_world.AgentCount(), 5);
    }

    public void ADisposedWorldTakesItsDependantsWithIt()
    {
        var ground = new Vec3[] { new(-20, 0, -20), new(-20, 0, 20), new(20, 0, 20), new(20, 0, -20) };
        _world.AddMesh(ColliderDef.Default(), ground, new uint[] { 0, 1, 2, 0, 2, 3 });
        _world.Bake(BakeDef.Default());
        var (snapshot, surface, events) = (_world.Snapshot(), _world.Surface(), _world.Events.Deaths);
        using var feed = new Feed(_world, FeedDef.Default());
        Throws<ThrongException>(() => new Field(surface, FieldDef.Default()).Dispose());
        _world.Dispose();
        using var other = new World(WorldDef.Default());
        Throws<ObjectDisposedException>(() => _world.Step());
        Throws<ObjectDisposedException>(() => other.Restore(snapshot));
        Throws<ObjectDisposedException>(() => surface.GetInfo());
        Throws<ObjectDisposedException>(() => feed.Write(default, new byte[100]));
        Throws<ObjectDisposedException>(() => _ = events.Count);
    }

    public void ValuesGoInAndOut()
    {
        var def = ArchetypeDef.Default();
        def.Name = "züge";
        Equal(_world.ArchetypeGet(_world.ArchetypeCreate(def)).Name, "züge");
        Throws<ArgumentException>(() => def.Name = new string('x', 64));
        _world.AgentsWrite(Agent.Velocity, _agents, new Vec3(1, 0, 2));
        _world.AgentWrite(Agent.HoldPosition, _agents[1], true);
        Equal(_world.AgentRead(Agent.Velocity, _agents[4]), new Vec3(1, 0, 2));
        Equal<bool>(_world.AgentRead(Agent.HoldPosition, _agents[1]), true);
        _world.AgentSetSpeedMultiplier(_agents[1], 2);
        Equal(_world.AgentGetSpeedMultiplier(_agents[1]), 2f);
        Equal(_world.AgentGetVelocity(_agents[4]), new Vec3(1, 0, 2));
        Equal(_world.AgentGetHoldPosition(_agents[1]), true);
        Equal(Library.QuatOfYaw(0), new Quat(0, 0, 0, 1));
        Equal(DirectorDef.Default(0, _spawn.Archetype).Mix[0].Archetype, _spawn.Archetype);
        _world.AddCollider(ColliderDef.Default());
        _world.TargetCreate(TargetDef.Default());
        Equal(_world.Check().Any(warning => warning.Contains("no baked surface")), true);

        var centimetres = WorldDef.Default();
        centimetres.UnitsPerMetre = 100;
        using var other = new World(centimetres);
        other.GetDefaults(out FollowerDef follower);
        Equal(Math.Round(follower.Speed / FollowerDef.Default().Speed), 100);
        other.Load(Saved());
        Equal(other.Hash(), _world.Hash());
    }

    byte[] Saved()
    {
        var bytes = new byte[_world.Save(default)];
        _world.Save(bytes);
        return bytes;
    }

    public void AFrameAllocatesNothing()
    {
        var (instances, hits, positions) = (new Instance[5], new Hit[5], new Vec3[5]);
        var query = QueryDef.Default(QueryKind.Sphere, default);
        query.Radius = 3;
        TargetId target = _world.TargetCreate(TargetDef.Default());
        Snapshot start = _world.Snapshot();
        long allocated = 0;
        for (int frame = 0; frame < 3; frame++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            _world.Restore(start);
            _world.SnapshotInto(start);
            _world.TargetSetPosition(target, new Vec3(0, 0, 30));
            _world.AgentDamage(_agents[4], BlowDef.Default(1e6f));
            _world.Step();
            AgentId dead = default;
            foreach (DeathEvent death in _world.Events.Deaths) dead = death.Agent;
            int alive = _world.AgentsRead(Agent.Position, positions), found = _world.Query(query, hits);
            int drawn = _world.WriteInstances<Instance>(InstanceDef.Default(), instances);
            allocated = GC.GetAllocatedBytesForCurrentThread() - before;
            Equal((dead, alive, found, hits[1].What.Agent, drawn >= 4), (_agents[4], 4, 2, _agents[1], true));
        }
        Equal(allocated, 0);
    }

    public void TheGamesJobsCanRunTheWork()
    {
        int sets = 0;
        TaskHooksEnqueue enqueue = (task, count, taskContext, _) =>
        {
            var run = Marshal.GetDelegateForFunctionPointer<TaskFn>(task);
            Parallel.For(0, count, index => run(index, taskContext));
            return (IntPtr)(++sets);
        };
        TaskHooksFinish finish = (_, _) => { };
        var def = WorldDef.Default();
        def.Threads = 2;
        def.Tasks.Enqueue = Marshal.GetFunctionPointerForDelegate(enqueue);
        def.Tasks.Finish = Marshal.GetFunctionPointerForDelegate(finish);
        _world.Reserve(5000);
        _world.AgentsSpawn(_spawn, Enumerable.Range(0, 4000).Select(i => new Vec3(i % 60, 0, i / 60)).ToArray());
        using var other = new World(def);
        other.Load(Saved());
        other.Step();
        _world.Step();
        Equal((other.Hash(), sets > 0), (_world.Hash(), true));
        GC.KeepAlive((enqueue, finish));
    }
}
