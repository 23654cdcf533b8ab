#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>A native object. The garbage collector does not free it: call <see cref="Dispose"/>.</summary>
    public abstract unsafe class NativeHandle : IDisposable
    {
        private readonly HashSet<NativeHandle> _children = new();
        private NativeHandle? _parent;
        private IntPtr _pointer;
        private IntPtr _kept;
        private Func<IntPtr>? _find;
        private bool _writable = true;

        static NativeHandle()
        {
            if (Library.Version() != Constants.Version)
                throw new NotSupportedException(
                    $"The native library is Throng {Library.Version()}, and this binding is for {Constants.Version}.");
        }

        private protected NativeHandle() { }

        /// <summary>The C object, for the functions of <see cref="Native"/>.</summary>
        public IntPtr Pointer
        {
            get
            {
                IntPtr pointer = _find == null ? _pointer : _find();
                return pointer != IntPtr.Zero ? pointer : throw new ObjectDisposedException(GetType().Name);
            }
        }

        private protected IntPtr Mutable =>
            _writable ? Pointer : throw WrongState($"this {GetType().Name} is a world's, and can only be read");

        /// <summary>Frees it, and the objects that depend on it. It does nothing to one that is lent.</summary>
        public void Dispose()
        {
            foreach (NativeHandle child in new List<NativeHandle>(_children)) child.Dispose();
            if (_pointer != IntPtr.Zero) Destroy(_pointer);
            Marshal.FreeHGlobal(_kept);
            _pointer = _kept = IntPtr.Zero;
            if (_parent != null)
                lock (_parent._children) _parent._children.Remove(this);
        }

        private protected abstract void Destroy(IntPtr pointer);

        private protected static IntPtr PointerOf(NativeHandle handle) =>
            handle?.Pointer ?? throw new ArgumentNullException(nameof(handle));

        private protected void Own(IntPtr pointer, NativeHandle? parent)
        {
            (_pointer, _parent) = (pointer, parent);
            if (parent == null) return;
            lock (parent._children) parent._children.Add(this);
            if (parent._find == null) return;
            Dispose();
            throw WrongState($"a {GetType().Name} needs a {parent.GetType().Name} of your own, not one that is lent");
        }

        // One that another owns is looked up at each use, so it never dangles.
        private protected void Borrow(Func<IntPtr> find, bool writable)
        {
            (_find, _writable) = (find, writable);
            if (find() == IntPtr.Zero) throw WrongState($"there is no {GetType().Name} yet");
        }

        // Copies bytes that must outlive the call that creates this.
        private protected byte* Keep(ReadOnlySpan<byte> bytes)
        {
            _kept = Marshal.AllocHGlobal(bytes.Length);
            bytes.CopyTo(new Span<byte>((byte*)_kept, bytes.Length));
            return (byte*)_kept;
        }

        private protected void CheckCreation(Status status, Error* error)
        {
            if (status > Status.Partial) Dispose();
            Guard.Status(status, error);
        }

        private static ThrongException WrongState(string message) => new(Status.ErrorState, message);
    }
}
