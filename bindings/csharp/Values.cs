using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng
{
    /// <summary>A bool of four bytes, as structs and arrays hold it.</summary>
    public readonly struct Bool
    {
        private readonly int _value;

        private Bool(bool value) => _value = value ? 1 : 0;

        public static implicit operator Bool(bool value) => new(value);

        public static implicit operator bool(Bool value) => value._value != 0;

        public override string ToString() => (_value != 0).ToString();
    }

    /// <summary>A field of an agent, with the type of its values. <see cref="Agent"/> has them all.</summary>
    public readonly struct AgentField<T> where T : unmanaged
    {
        // One above the field's number, so that a default value, whose type may be any, names no field.
        private readonly AgentField _next;

        internal AgentField(AgentField field) => _next = field + 1;

        public AgentField Field => _next - 1;
    }

    public partial struct Ref
    {
        /// <summary>The agent that it names, or null if it names something else.</summary>
        public readonly AgentId Agent => Kind == Kind.Agent ? new AgentId(Index, Generation) : default;

        public static implicit operator Ref(AgentId agent) =>
            new() { Kind = Kind.Agent, Index = agent.Index, Generation = agent.Generation };

        public static implicit operator Ref(TargetId target) =>
            new() { Kind = Kind.Target, Index = target.Index, Generation = target.Generation };
    }

    internal static class Spans
    {
        // What `fixed` would pin, which is null for an empty span. Mono 6 cannot pin a ReadOnlySpan itself.
        public static ref T First<T>(ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span.IsEmpty ? default : span);
    }

    // Strings in arrays of UTF-8 that a zero closes.
    internal static class Text
    {
        public static string Read(ReadOnlySpan<byte> room)
        {
            int length = room.IndexOf((byte)0);
            return Encoding.UTF8.GetString(length < 0 ? room : room.Slice(0, length));
        }

        public static void Write(string value, Span<byte> room)
        {
            if (Encoding.UTF8.GetByteCount(value) >= room.Length || value.Contains('\0'))
                throw new ArgumentException($"It must be at most {room.Length - 1} bytes of UTF-8, none of them zero.");
            room.Clear();
            Encoding.UTF8.GetBytes(value, room);
        }
    }
}
