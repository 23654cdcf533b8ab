@tool
class_name Terrain
extends StaticBody3D
## Rolling ground with a river and a ford, as a height map and its mesh.
##
## The world's bake reaches down only to the ford's depth, so that soldiers keep out of the rest of the river.

const GRASS := preload("../materials/grass.tres")
const SAMPLES := 161
## The metres between two samples.
const SPACING := 2.0
## The X of the middle of the ford.
const FORD := 18.0

var _noise := FastNoiseLite.new()


func _ready() -> void:
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * SPACING * (SAMPLES - 1)
	plane.subdivide_width = SAMPLES - 2
	plane.subdivide_depth = SAMPLES - 2
	var arrays := plane.get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var heights := PackedFloat32Array()
	for i in vertices.size():
		vertices[i].y = height_at(vertices[i].x, vertices[i].z)
		heights.append(vertices[i].y / SPACING)
	# A plane's vertices run from its greatest X and Z, and a height map's from its least.
	heights.reverse()
	var shape := HeightMapShape3D.new()
	shape.map_width = SAMPLES
	shape.map_depth = SAMPLES
	shape.map_data = heights
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.scale = Vector3.ONE * SPACING
	add_child(collider)

	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = null
	arrays[Mesh.ARRAY_TANGENT] = null
	var surface := SurfaceTool.new()
	surface.create_from_arrays(arrays)
	surface.generate_normals()
	var ground := MeshInstance3D.new()
	ground.mesh = surface.commit()
	ground.material_override = GRASS
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(ground)


func height_at(x: float, z: float) -> float:
	var from_river := absf(z - 6.0 * sin((x + 34.0) / 22.0))
	var in_ford := 1.0 - smoothstep(17.0, 23.0, absf(x - FORD))
	var bed := lerpf(-2.4, -0.75, in_ford)
	var bumps := 0.5 + 0.5 * _noise.get_noise_2d(x * 1.2, z * 1.2)
	var hills := 30.0 * smoothstep(75.0, 160.0, Vector2(x * 0.8, z).length()) + 5.0
	return bed * (1.0 - smoothstep(2.5, 8.0, from_river)) + hills * bumps * smoothstep(12.0, 50.0, from_river)
