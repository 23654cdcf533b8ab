@tool
class_name ThrongMeshLook
extends ThrongLook
## An animated character, baked to vertex textures so that thousands are drawn in one call.
##
## Select an imported character in the FileSystem dock, and choose [b]Bake Throng Look[/b] from its menu. A script can
## do the same with [ThrongCharacterBaker].

const Materials := preload("materials.gd")

## The most clips that a look holds, the five actions included. The shader's table has as many.
const MAX_CLIPS := 32
## The texels in a row of each vertex texture.
const TEXTURE_WIDTH := 4096

## The character's materials, one for each surface, in the order in which its scene first uses them. A [ShaderMaterial] has the animation added to its code.
@export var materials: Array[Material] = []:
	set(value):
		materials = value
		emit_changed()
## The indices of the [member materials] that take the [member ThrongLook.tints], such as a uniform's. With none, all do.
@export var tinted_materials := PackedInt32Array():
	set(value):
		tinted_materials = value
		emit_changed()
## How much larger than it was modelled the character is drawn.
@export_range(0.01, 10, 0.01, "or_greater") var scale := 1.0:
	set(value):
		scale = value
		emit_changed()

## The surfaces. Its custom AABB holds every pose.
@export_storage var mesh: ArrayMesh
## A texel for each vertex of each frame in turn. Normals and tangents are mapped from 0 to 1. Tangents may be null.
@export_storage var positions: Image
@export_storage var normals: Image
@export_storage var tangents: Image
## For each [enum ThrongLook.Action] and then each further clip: its first frame, its frames, and its seconds. An action
## that the character lacks has no frames. A death of 0 seconds lasts as long as the corpse.
@export_storage var clips := PackedVector3Array()
## Whether a vertex's alpha says how much of it escapes the tint.
@export_storage var alpha_masks_tint := false


func make_mesh_3d(body: Dictionary) -> Mesh:
	if not mesh or not positions or clips.size() <= Action.DEATH:
		push_error("A ThrongMeshLook holds no baked character, so the figure is drawn. Make one with Bake Throng Look.")
		return super(body)
	return make_scaled_mesh(body, Vector3.ONE * scale)


## As [method ThrongLook.make_mesh_3d], with a scale along each axis.
func make_scaled_mesh(body: Dictionary, stretch: Vector3) -> Mesh:
	var made: ArrayMesh = mesh.duplicate()
	made.custom_aabb = AABB(mesh.custom_aabb.position * stretch, mesh.custom_aabb.size * stretch)
	var vertex_count := 0
	for surface in mesh.get_surface_count():
		vertex_count += mesh.surface_get_array_len(surface)
	var uniforms := {
		&"throng_positions": ImageTexture.create_from_image(positions),
		&"throng_normals": ImageTexture.create_from_image(normals),
		&"throng_tangents": ImageTexture.create_from_image(tangents) if tangents else null,
		&"throng_colors": ImageTexture.create_from_image(_vertex_colors()),
		&"throng_has_tangents": tangents != null,
		&"throng_vertex_count": vertex_count,
		&"throng_first_vertex": 0,
		&"throng_clips": _clip_table(body),
		&"throng_clip_count": clips.size(),
		&"throng_stretch": stretch,
		&"throng_alpha_masks_tint": alpha_masks_tint,
	}
	for surface in mesh.get_surface_count():
		var material := Materials.animate(materials[surface] if surface < materials.size() else null)
		for uniform: StringName in uniforms:
			material.set_shader_parameter(uniform, uniforms[uniform])
		_set_colors(material, tints if tinted_materials.is_empty() or surface in tinted_materials else PackedColorArray())
		made.surface_set_material(surface, material)
		uniforms[&"throng_first_vertex"] += mesh.surface_get_array_len(surface)
	return made


# A texel for each vertex, laid out as the first frame is. A surface with no colours is white.
func _vertex_colors() -> Image:
	var colors := PackedColorArray()
	for surface in mesh.get_surface_count():
		var own := PackedColorArray()
		own.resize(mesh.surface_get_array_len(surface))
		own.fill(Color.WHITE)
		if mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_COLOR:
			own = mesh.surface_get_arrays(surface)[Mesh.ARRAY_COLOR]
		colors.append_array(own)
	var width := positions.get_width()
	var height := ceili(float(colors.size()) / width)
	colors.resize(width * height)
	var image := Image.create_from_data(width, height, false, Image.FORMAT_RGBAF, colors.to_byte_array())
	image.convert(Image.FORMAT_RGBA8)
	return image


# Each clip's first frame, its frames, and how many times it plays in a phase.
func _clip_table(body: Dictionary) -> PackedVector3Array:
	var table := clips.duplicate()
	for clip in table.size():
		table[clip].z = _plays_per_phase(clip, clips[clip].z, body)
	table.resize(MAX_CLIPS)
	return table
