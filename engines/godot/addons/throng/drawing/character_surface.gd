@tool
extends RefCounted
## One surface of a character that is being baked. It simplifies its triangles, and poses its vertices.

const FrameWriter := preload("frame_writer.gd")
const Surface := preload("character_surface.gd")
## The arrays that the baked mesh keeps. The others only serve to pose it.
const DRAWN: Array[int] = [
	Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL, Mesh.ARRAY_TANGENT, Mesh.ARRAY_COLOR, Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2
]

var material: Material

var _node: MeshInstance3D
var _skeleton: Skeleton3D
var _arrays: Array
var _blend_shapes: Array[Array] = []
var _indices: PackedInt32Array
# The vertices of `_arrays` that the triangles use, in the baked mesh's order.
var _kept := PackedInt32Array()


## Makes one for each surface of each visible mesh under a node, with about `max_triangles` among them.
static func collect(root: Node, max_triangles: int) -> Array[Surface]:
	var surfaces: Array[Surface] = []
	var index_count := 0
	for node: MeshInstance3D in root.find_children("*", "MeshInstance3D", true, false):
		for index: int in node.mesh.get_surface_count() if node.mesh and _is_shown(node) else 0:
			var mesh := node.mesh as ArrayMesh
			if not mesh or mesh.surface_get_primitive_type(index) == Mesh.PRIMITIVE_TRIANGLES:
				surfaces.append(Surface.new(node, index))
				index_count += surfaces[-1]._indices.size()
	for surface in surfaces:
		if max_triangles > 0 and index_count > 3 * max_triangles:
			surface._simplify(3.0 * max_triangles / index_count)
		surface._drop_unused_vertices()
	return surfaces


func _init(node: MeshInstance3D, index: int) -> void:
	_node = node
	_arrays = node.mesh.surface_get_arrays(index)
	material = node.get_active_material(index)
	if node.mesh is ArrayMesh:
		_blend_shapes.assign(node.mesh.surface_get_blend_shape_arrays(index))
	if _arrays[Mesh.ARRAY_BONES]:
		_skeleton = node.get_node_or_null(node.skeleton if node.skeleton else ^"..") as Skeleton3D
	var vertices: PackedVector3Array = _arrays[Mesh.ARRAY_VERTEX]
	_indices = _arrays[Mesh.ARRAY_INDEX] if _arrays[Mesh.ARRAY_INDEX] else PackedInt32Array(range(vertices.size()))
	# Godot draws a mirrored node's faces from their other side, and the baked mesh has no nodes.
	if _placement_of(node).basis.determinant() < 0:
		_indices = _indices.duplicate()
		_indices.reverse()


## Surfaces with the same key can be drawn as one.
func merge_key() -> Array:
	return [material, DRAWN.filter(func(kind: int) -> bool: return _arrays[kind] != null)]


func vertex_count() -> int:
	return _kept.size()


func needs_tangents() -> bool:
	var standard := material as BaseMaterial3D
	return _arrays[Mesh.ARRAY_TANGENT] != null and (standard.normal_enabled if standard else material != null)


## Appends its triangles to the arrays of a surface of the baked mesh.
func append_to(drawn: Array) -> void:
	var first := 0
	if drawn[Mesh.ARRAY_VERTEX] != null:
		first = len(drawn[Mesh.ARRAY_VERTEX])
	for kind in DRAWN:
		if _arrays[kind] == null:
			continue
		var width := 4 if kind == Mesh.ARRAY_TANGENT else 1
		var values := []
		for vertex in _kept:
			for i in width:
				values.append(_arrays[kind][vertex * width + i])
		_append(drawn, kind, type_convert(values, typeof(_arrays[kind])))
	var indices := _indices.duplicate()
	for i in indices.size():
		indices[i] += first
	_append(drawn, Mesh.ARRAY_INDEX, indices)


## Appends the vertices, as they are posed now, to a frame.
func write_pose(writer: FrameWriter, turn: Transform3D, with_tangents: bool) -> void:
	var vertices := _blended(Mesh.ARRAY_VERTEX)
	var normals := _blended(Mesh.ARRAY_NORMAL)
	var tangents: PackedFloat32Array = _arrays[Mesh.ARRAY_TANGENT] if needs_tangents() else PackedFloat32Array()
	var joints := _joint_transforms(turn)
	var normal_bases: Array[Basis] = []
	for joint in joints:
		normal_bases.append(_normal_basis(joint.basis))
	var bones: PackedInt32Array = _arrays[Mesh.ARRAY_BONES] if _skeleton else PackedInt32Array()
	var weights: PackedFloat32Array = _arrays[Mesh.ARRAY_WEIGHTS] if _skeleton else PackedFloat32Array()
	var influences := maxi(roundi(float(bones.size()) / vertices.size()), 1)
	for vertex in _kept:
		var own_normal := normals[vertex] if normals else Vector3.UP
		var at := 4 * vertex
		var own_tangent := Vector3(tangents[at], tangents[at + 1], tangents[at + 2]) if tangents else Vector3.RIGHT
		var position := Vector3.ZERO
		var normal := Vector3.ZERO
		var tangent := Vector3.ZERO
		for i in range(vertex * influences, (vertex + 1) * influences):
			var weight := weights[i] if _skeleton else 1.0
			if weight > 0.0:
				var joint := joints[bones[i] if _skeleton else 0]
				position += joint * vertices[vertex] * weight
				normal += normal_bases[bones[i] if _skeleton else 0] * own_normal * weight
				tangent += joint.basis * own_tangent * weight
		writer.positions.append(position)
		writer.normals.append(normal.normalized())
		if with_tangents:
			writer.tangents.append(tangent.normalized())


static func _append(arrays: Array, kind: int, values: Variant) -> void:
	arrays[kind] = values if arrays[kind] == null else arrays[kind] + values


# Turns normals as a basis turns surfaces, whatever its scale. It is the inverse transpose, but for a positive factor.
static func _normal_basis(basis: Basis) -> Basis:
	return Basis(basis.y.cross(basis.z), basis.z.cross(basis.x), basis.x.cross(basis.y)) * signf(basis.determinant())


# The transform of each joint of the skin, or of the node alone when it has none.
func _joint_transforms(turn: Transform3D) -> Array[Transform3D]:
	var placed := turn * _placement_of(_node)
	if not _skeleton:
		return [placed]
	var skin := _node.skin if _node.skin else _skeleton.create_skin_from_rest_transforms()
	var joints: Array[Transform3D] = []
	for bind in skin.get_bind_count():
		var bone := _skeleton.find_bone(skin.get_bind_name(bind)) if skin.get_bind_name(bind) else skin.get_bind_bone(bind)
		joints.append(placed * _pose_of(_skeleton, bone) * skin.get_bind_pose(bind))
	return joints


# The character is outside the tree, where Godot works out neither global transforms nor those of bones.
static func _placement_of(node: Node3D) -> Transform3D:
	var parent := node.get_parent() as Node3D
	var attachment := node as BoneAttachment3D
	if attachment:
		var skeleton := (node.get_node_or_null(attachment.external_skeleton) if attachment.use_external_skeleton else parent) as Skeleton3D
		if skeleton and skeleton.find_bone(attachment.bone_name) >= 0:
			return _placement_of(skeleton) * _pose_of(skeleton, skeleton.find_bone(attachment.bone_name))
	return _placement_of(parent) * node.transform if parent else node.transform


static func _pose_of(skeleton: Skeleton3D, bone: int) -> Transform3D:
	return _pose_of(skeleton, skeleton.get_bone_parent(bone)) * skeleton.get_bone_pose(bone) if bone >= 0 else Transform3D()


static func _is_shown(node: Node3D) -> bool:
	return not node or node.visible and _is_shown(node.get_parent() as Node3D)


# The vertices or the normals, with the blend shapes applied.
func _blended(kind: int) -> PackedVector3Array:
	if _arrays[kind] == null:
		return PackedVector3Array()
	var base: PackedVector3Array = _arrays[kind]
	var blended := base.duplicate()
	for shape in _blend_shapes.size():
		var weight := _node.get_blend_shape_value(shape)
		if weight == 0.0:
			continue
		var shaped: PackedVector3Array = _blend_shapes[shape][kind]
		var is_relative := (_node.mesh as ArrayMesh).blend_shape_mode == Mesh.BLEND_SHAPE_MODE_RELATIVE
		for vertex in _kept:
			blended[vertex] += (shaped[vertex] if is_relative else shaped[vertex] - base[vertex]) * weight
	return blended


# Takes the finest of Godot's own levels of detail that has at most this share of the triangles, or else the coarsest.
func _simplify(share: float) -> void:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	for kind in DRAWN:
		arrays[kind] = _arrays[kind]
	arrays[Mesh.ARRAY_INDEX] = _indices
	var source := ImporterMesh.new()
	source.add_surface(Mesh.PRIMITIVE_TRIANGLES, arrays)
	source.generate_lods(60.0, 25.0, [])
	var budget := share * _indices.size()
	for level in source.get_surface_lod_count(0):
		if _indices.size() > budget:
			_indices = source.get_surface_lod_indices(0, level)


func _drop_unused_vertices() -> void:
	var new_index := {}
	_indices = _indices.duplicate()
	for i in _indices.size():
		if _indices[i] not in new_index:
			new_index[_indices[i]] = _kept.size()
			_kept.append(_indices[i])
		_indices[i] = new_index[_indices[i]]
