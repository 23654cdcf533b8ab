using System;

namespace Throng
{
    /// <summary>What happened in a world's last step or advance.</summary>
    public readonly partial struct WorldEvents
    {
        private readonly World _world;

        internal WorldEvents(World world) => _world = world;
    }

    /// <summary>Events of one kind. It copies nothing, and always shows the latest step.</summary>
    public readonly unsafe struct EventList<T> where T : unmanaged
    {
        private readonly World _world;
        private readonly int _kind;

        internal EventList(World world, int kind) => (_world, _kind) = (world, kind);

        public int Count => Array.Count;

        private EventArray Array => ((EventArray*)Native.throng_world_events(_world.Pointer))[_kind];

        public T this[int index]
        {
            get
            {
                EventArray array = Array;
                if (index < 0 || index >= array.Count) throw new ArgumentOutOfRangeException(nameof(index));
                return *(T*)((byte*)array.Data + index * array.Stride);
            }
        }

        public Enumerator GetEnumerator() => new(this);

        public struct Enumerator
        {
            private readonly EventList<T> _list;
            private int _index;

            internal Enumerator(EventList<T> list) => (_list, _index) = (list, -1);

            public readonly T Current => _list[_index];

            public bool MoveNext() => ++_index < _list.Count;
        }
    }
}
