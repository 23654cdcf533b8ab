using System;

namespace Throng
{
    /// <summary>The library refused a call, which changed nothing. The message is the library's.</summary>
    public sealed class ThrongException : Exception
    {
        public ThrongException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    internal static unsafe class Guard
    {
        public static void Status(Status status, Error* error)
        {
            if (status > Throng.Status.Partial) throw new ThrongException(status, error->Message);
        }

        public static void Length(int length, long wanted, string name)
        {
            if (length != wanted) throw new ArgumentException($"It has {length} elements, and must have {wanted}.", name);
        }
    }
}
