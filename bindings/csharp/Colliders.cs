using System;

namespace Throng
{
    /// <summary>What holds colliders: a world or a level.</summary>
    public interface IColliders
    {
        ColliderId AddCollider(in ColliderDef def);
    }

    /// <summary>The colliders that are made of arrays, which are copied. The def gives their place and layer.</summary>
    public static unsafe class Colliders
    {
        /// <summary>Adds a mesh, with three indices for each triangle.</summary>
        public static ColliderId AddMesh(
            this IColliders owner, ColliderDef def, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<uint> indices)
        {
            if (indices.Length % 3 != 0) throw new ArgumentException("Each triangle needs three.", nameof(indices));
            fixed (Vec3* corners = &Spans.First(vertices))
            fixed (uint* triangles = &Spans.First(indices))
            {
                def.Shape = Shape.Mesh;
                (def.Vertices, def.VertexCount, def.VertexStride) = ((IntPtr)corners, vertices.Length, UIntPtr.Zero);
                (def.Indices, def.TriangleCount) = ((IntPtr)triangles, indices.Length / 3);
                return owner.AddCollider(def);
            }
        }

        /// <summary>Adds a heightfield, with the def's columns of heights for each of its rows in turn.</summary>
        public static ColliderId AddHeightfield(this IColliders owner, ColliderDef def, ReadOnlySpan<float> heights)
        {
            Guard.Length(heights.Length, (long)def.Columns * def.Rows, nameof(heights));
            fixed (float* samples = &Spans.First(heights))
            {
                (def.Shape, def.Heights) = (Shape.Heightfield, (IntPtr)samples);
                return owner.AddCollider(def);
            }
        }
    }
}
