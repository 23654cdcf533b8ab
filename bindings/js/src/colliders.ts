import { framed, type Given, type Many } from "./frame.js";
import { Handle } from "./handle.js";
import { vec3 } from "./layouts.g.js";
import { Shape, type ColliderDef, type ColliderId, type Vec3 } from "./types.g.js";
import { Address } from "./values.js";

/** What holds colliders: a world or a level. Their arrays are copied, and the def gives their place and layer. */
export abstract class ColliderHolder extends Handle {
  abstract addCollider(def: Given<ColliderDef>): ColliderId;

  /** Adds a mesh, with three indices for each triangle. */
  addMesh(vertices: Many<Vec3>, indices: Uint16Array | Many<number>, def: Given<ColliderDef> = {}): ColliderId {
    return framed((frame) => {
      const corners = frame.many(vec3, vertices, "vertices");
      const triangles = frame.many(
        "u32",
        indices instanceof Uint16Array ? new Uint32Array(indices) : indices,
        "indices",
      );
      if (triangles.length % 3 !== 0)
        throw new RangeError(`indices has ${triangles.length} values, not a multiple of 3`);
      const arrays = { vertices: new Address(corners.at), indices: new Address(triangles.at) };
      const counts = { vertexCount: corners.length, vertexStride: 0, triangleCount: triangles.length / 3 };
      return this.addCollider({ ...def, shape: Shape.Mesh, ...arrays, ...counts });
    });
  }

  /** Adds a heightfield, with `columns` heights for each row in turn. */
  addHeightfield(heights: Many<number>, columns: number, rows: number, def: Given<ColliderDef> = {}): ColliderId {
    return framed((frame) => {
      const arrays = { heights: new Address(frame.many("f32", heights, "heights", columns * rows).at) };
      return this.addCollider({ ...def, shape: Shape.Heightfield, columns, rows, ...arrays });
    });
  }
}
