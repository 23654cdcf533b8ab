"""Defs for the colliders that are made of arrays."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Many, address, many, rectangle
from ._types import ColliderDef, Shape, Vec3


def mesh_def(vertices: Many, triangles: ArrayLike, **members: Any) -> ColliderDef:
    """The def of a mesh, from (n, 3) corners and (m, 3) indices."""
    corners = many(vertices, Vec3, "vertices")
    if np.shape(triangles)[1:] != (3,):
        raise ValueError(f"triangles has shape {np.shape(triangles)}; it must be (n, 3)")
    indices = many(np.ravel(triangles), ctypes.c_uint32, "triangles")
    return ColliderDef(
        shape=Shape.MESH,
        vertices=address(corners),
        vertex_count=len(corners),
        indices=address(indices),
        triangle_count=len(indices) // 3,
        _kept=(corners, indices),
        **members,
    )


def heightfield_def(heights: ArrayLike, spacing: float, **members: Any) -> ColliderDef:
    """The def of a heightfield, from (rows, columns) heights."""
    if np.ndim(heights) != 2:
        raise ValueError(f"heights has shape {np.shape(heights)}; it must be (rows, columns)")
    rows, columns = np.shape(heights)
    samples = rectangle(heights, columns, rows, "heights", ctypes.c_float)
    return ColliderDef(
        shape=Shape.HEIGHTFIELD,
        heights=address(samples),
        columns=columns,
        rows=rows,
        spacing=spacing,
        _kept=samples,
        **members,
    )
