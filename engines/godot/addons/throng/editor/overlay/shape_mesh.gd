@tool
## Turns the lines and triangles of [method ThrongWorld3D.get_overlays] into a mesh, for 2D or for 3D.

const SHADER := preload("shapes.gdshader")


## Null when there is nothing to draw.
static func build(shapes: Dictionary) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for kind: String in ["triangle", "line"]:
		if not shapes.get(kind + "s"):
			continue
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = shapes[kind + "s"]
		arrays[Mesh.ARRAY_COLOR] = shapes[kind + "_colors"]
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_LINES if kind == "line" else Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh if mesh.get_surface_count() > 0 else null


## The material for 3D. Shapes show through ground that lies up to [param lift] metres above them.
static func create_material(lift: float) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"lift", lift)
	return material


## A node that draws such a mesh in global space.
static func create_instance(lift: float) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.material_override = create_material(lift)
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.top_level = true
	return instance


## The point that a camera looks at, on the level plane at a height. If that is far off, it is the camera's own.
static func find_focus(camera: Camera3D, height: float) -> Vector3:
	var ahead := -camera.global_basis.z
	const LEAST_DIP := 0.2
	var met: Variant = Plane(Vector3.UP, height).intersects_ray(camera.global_position, ahead)
	return met if met is Vector3 and absf(ahead.y) > LEAST_DIP else camera.global_position
