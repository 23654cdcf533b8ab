using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng
{
    // The calls on a world whose types depend on their arguments, which are written by hand.
    public sealed unsafe partial class World
    {
        /// <summary>What happened in the last step or advance.</summary>
        public WorldEvents Events => new(this);

        /// <summary>
        /// Reads one field of all agents, and returns how many there are. They are in storage order, which changes with
        /// every step, so read <see cref="Agent.Id"/> too if it matters who is who.
        /// </summary>
        public int AgentsRead<T>(AgentField<T> field, Span<T> values) where T : unmanaged
        {
            int count = AgentCount();
            if (values.Length < count) Guard.Length(values.Length, count, nameof(values));
            Read(field, null, values.Slice(0, count));
            return count;
        }

        /// <summary>Reads one field of the listed agents.</summary>
        public void AgentsRead<T>(AgentField<T> field, ReadOnlySpan<AgentId> agents, Span<T> values) where T : unmanaged
        {
            Guard.Length(values.Length, agents.Length, nameof(values));
            fixed (AgentId* ids = &Spans.First(agents)) Read(field, ids, values);
        }

        /// <summary>Reads one field of one agent.</summary>
        public T AgentRead<T>(AgentField<T> field, AgentId agent) where T : unmanaged
        {
            T value;
            Read(field, &agent, new Span<T>(&value, 1));
            return value;
        }

        /// <summary>Writes one field of the listed agents, with a value for each.</summary>
        public void AgentsWrite<T>(AgentField<T> field, ReadOnlySpan<AgentId> agents, ReadOnlySpan<T> values)
            where T : unmanaged
        {
            Guard.Length(values.Length, agents.Length, nameof(values));
            fixed (T* first = &Spans.First(values)) Write(field.Field, agents, first, sizeof(T));
        }

        /// <summary>Writes one field of the listed agents, with one value for all.</summary>
        public void AgentsWrite<T>(AgentField<T> field, ReadOnlySpan<AgentId> agents, T value) where T : unmanaged =>
            Write(field.Field, agents, &value, 0);

        /// <summary>Writes one field of one agent.</summary>
        public void AgentWrite<T>(AgentField<T> field, AgentId agent, T value) where T : unmanaged =>
            Check(Native.throng_agent_write(Mutable, agent, field.Field, &value));

        /// <summary>
        /// Fills a buffer of any type with as many instances of the def's stride as fit, and returns how many there are
        /// in all. <paramref name="groupCounts"/>, unless empty, has room for each archetype.
        /// </summary>
        public int WriteInstances<T>(in InstanceDef def, Span<T> instances, Span<int> groupCounts = default)
            where T : unmanaged
        {
            if (!groupCounts.IsEmpty && groupCounts.Length < ArchetypeCount())
                Guard.Length(groupCounts.Length, ArchetypeCount(), nameof(groupCounts));
            int capacity = MemoryMarshal.AsBytes(instances).Length / Math.Max(def.Stride, 1), count;
            fixed (InstanceDef* layout = &def)
            fixed (T* buffer = instances)
            fixed (int* groups = groupCounts)
                Check(Native.throng_write_instances(Mutable, layout, buffer, capacity, &count, groups));
            return count;
        }

        /// <summary>A sentence on each set-up that would silently do nothing.</summary>
        public List<string> Check()
        {
            IntPtr world = Pointer;
            var warnings = new List<string>();
            GCHandle context = GCHandle.Alloc(warnings);
            Native.throng_world_check(world, Marshal.GetFunctionPointerForDelegate(Warn), (void*)(IntPtr)context);
            context.Free();
            return warnings;
        }

        private static readonly WorldCheckWarn Warn = AddWarning;

        [MonoPInvokeCallback(typeof(WorldCheckWarn))]
        private static void AddWarning(IntPtr warning, IntPtr context) =>
            ((List<string>)GCHandle.FromIntPtr(context).Target).Add(Marshal.PtrToStringUTF8(warning));

        private void Check(Status status)
        {
            if (status > Status.Partial) Guard.Status(status, Native.throng_world_error(Pointer));
        }

        private void Read<T>(AgentField<T> field, AgentId* agents, Span<T> values) where T : unmanaged
        {
            Error error;
            UIntPtr idSize = (UIntPtr)sizeof(AgentId), size = (UIntPtr)sizeof(T);
            fixed (T* first = values)
                Guard.Status(
                    Native.throng_agents_read(Pointer, agents, idSize, values.Length, field.Field, first, size, &error),
                    &error);
        }

        private void Write(AgentField field, ReadOnlySpan<AgentId> agents, void* values, int stride)
        {
            UIntPtr idSize = (UIntPtr)sizeof(AgentId);
            fixed (AgentId* ids = &Spans.First(agents))
                Check(Native.throng_agents_write(Mutable, ids, idSize, agents.Length, field, values, (UIntPtr)stride));
        }

        private void GetDefaults<T>(string name, out T def) where T : unmanaged
        {
            Error error;
            byte* text = stackalloc byte[Constants.NameSize];
            text[Encoding.UTF8.GetBytes(name, new Span<byte>(text, Constants.NameSize - 1))] = 0;
            fixed (T* into = &def)
                Guard.Status(Native.throng_world_get_defaults(Pointer, text, into, (UIntPtr)sizeof(T), &error), &error);
        }

        // Ahead-of-time compilers, such as Unity's, know a callback by an attribute of this name.
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
