@tool
class_name ThrongCharacterBaker
extends RefCounted
## Bakes an animated character to a [ThrongMeshLook].
##
## It plays the scene's [AnimationPlayer], and records every visible [MeshInstance3D]: skinned, moved as a node, or
## shaped by blend shapes. The character should stand on its origin and face +Z.
## [codeblock]
## var baker := ThrongCharacterBaker.new()
## archetype.look = baker.bake(preload("res://zombie.glb"))
## [/codeblock]

const FrameWriter := preload("frame_writer.gd")
const Surface := preload("character_surface.gd")

## The most vertices, summed over all frames, that a look's textures hold.
const MAX_TEXELS := ThrongMeshLook.TEXTURE_WIDTH * 4096

## The animation for each [enum ThrongLook.Action], and then for clips 1, 2 and so on. "" means none. When the array is
## empty, the actions are found by their names.
var animations := PackedStringArray()
## How many poses are kept for each second of animation. The shader blends between them.
var frames_per_second := 20.0
## A character with more triangles is simplified toward this many. 0 keeps them all.
var max_triangles := 3000
## Degrees by which to turn a character that does not face +Z.
var turn_degrees := 0.0
## Why the last bake returned null.
var error := ""


## The names of a character's animations.
static func list_animations(scene: PackedScene) -> PackedStringArray:
	var root := scene.instantiate()
	var player := _find_player(root)
	var names := player.get_animation_list() if player else PackedStringArray()
	root.free()
	return names


## Bakes a character. Returns null, and sets [member error], when it cannot.
func bake(scene: PackedScene) -> ThrongMeshLook:
	error = ""
	if not scene or not scene.can_instantiate():
		return _fail("There is no scene to bake.")
	# The character never enters the tree, so its scripts do not run as they would in play.
	var stage := Node.new()
	stage.add_child(scene.instantiate())
	var look := _bake_instance(stage)
	stage.free()
	return look


static func _find_player(root: Node) -> AnimationPlayer:
	var players := root.find_children("*", "AnimationPlayer", true, false)
	return players[0] if players else null


func _fail(message: String) -> ThrongMeshLook:
	error = message
	return null


func _choose_animations(player: AnimationPlayer) -> PackedStringArray:
	var chosen := animations.duplicate()
	for action: ThrongLook.Action in ThrongLook.Action.values().slice(chosen.size()):
		var is_automatic := player and animations.is_empty()
		chosen.append(ThrongLook.find_animation(player.get_animation_list(), action) if is_automatic else "")
	return chosen


func _bake_instance(stage: Node) -> ThrongMeshLook:
	var surfaces := Surface.collect(stage, max_triangles)
	if surfaces.is_empty():
		return _fail("The scene has no visible MeshInstance3D with triangles.")
	var player := _find_player(stage)
	var chosen := _choose_animations(player)
	if chosen.size() > ThrongMeshLook.MAX_CLIPS:
		return _fail("A look holds at most %d animations." % ThrongMeshLook.MAX_CLIPS)
	var look := ThrongMeshLook.new()
	var frame_count := 0
	for name in chosen:
		if name and not (player and player.has_animation(name)):
			return _fail('The scene has no animation named "%s".' % name)
		var seconds := player.get_animation(name).length if name else 0.0
		# Without an idle animation, the character stands in the pose that its scene has.
		var frames := maxi(ceili(seconds * frames_per_second), 1) + 1 if name else int(look.clips.is_empty())
		look.clips.append(Vector3(frame_count, frames, seconds))
		frame_count += frames

	surfaces = _merge_surfaces(surfaces, look)
	var vertex_count := 0
	for surface in surfaces:
		vertex_count += surface.vertex_count()
	if vertex_count * frame_count > MAX_TEXELS:
		return _fail("%d frames of %d vertices pass the limit of %d. Lower the frame rate or the triangles." % [
			frame_count, vertex_count, MAX_TEXELS])
	var writer := FrameWriter.new()
	var resets := _list_resets(stage)
	for clip in chosen.size():
		# An animation may leave some parts alone, and those must not keep the last one's pose.
		for reset in resets:
			reset.call()
		_record_clip(writer, surfaces, player if chosen[clip] else null, chosen[clip], int(look.clips[clip].y))
		if clip == ThrongLook.Action.MOVE and chosen[clip]:
			_remove_root_motion(writer, vertex_count, int(look.clips[clip].y))
	writer.store(look)
	return look


# Gives a look one surface, and so one draw call, for each material. Returns the character's in the order of its vertices.
func _merge_surfaces(surfaces: Array[Surface], look: ThrongMeshLook) -> Array[Surface]:
	var groups: Dictionary[Array, Array] = {}
	for surface in surfaces:
		var group: Array = groups.get_or_add(surface.merge_key(), [])
		group.append(surface)
	var ordered: Array[Surface] = []
	look.mesh = ArrayMesh.new()
	for group: Array in groups.values():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		for surface: Surface in group:
			surface.append_to(arrays)
			ordered.append(surface)
		look.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		look.materials.append(ordered[-1].material)
	return ordered


# The calls that put every node, bone and blend shape back as it is now.
func _list_resets(stage: Node) -> Array[Callable]:
	var resets: Array[Callable] = []
	for node: Node3D in stage.find_children("*", "Node3D", true, false):
		resets.append(node.set_transform.bind(node.transform))
	for skeleton: Skeleton3D in stage.find_children("*", "Skeleton3D", true, false):
		for bone in skeleton.get_bone_count():
			resets.append(skeleton.set_bone_pose.bind(bone, skeleton.get_bone_pose(bone)))
	for node: MeshInstance3D in stage.find_children("*", "MeshInstance3D", true, false):
		for shape in node.get_blend_shape_count():
			resets.append(node.set_blend_shape_value.bind(shape, node.get_blend_shape_value(shape)))
	return resets


func _record_clip(writer: FrameWriter, surfaces: Array[Surface], player: AnimationPlayer, name: String, frames: int) -> void:
	var turn := Transform3D(Basis(Vector3.UP, deg_to_rad(turn_degrees)))
	var needs_tangents := surfaces.any(func(surface: Surface) -> bool: return surface.needs_tangents())
	if player:
		player.play(name, 0.0)
	for frame in frames:
		if player:
			# The last frame is just short of the end, where a looping animation would wrap.
			player.seek(player.get_animation(name).length * minf(frame / (frames - 1.0), 0.9999), true, true)
		for surface in surfaces:
			surface.write_pose(writer, turn, needs_tangents)


# The crowd moves the agent, so a walk that travels has its travel along the ground taken out.
func _remove_root_motion(writer: FrameWriter, vertex_count: int, frames: int) -> void:
	var first := writer.positions.size() - frames * vertex_count
	var travel := Vector3.ZERO
	for i in vertex_count:
		travel += writer.positions[first + (frames - 1) * vertex_count + i] - writer.positions[first + i]
	travel *= Vector3(1, 0, 1) / vertex_count
	for frame in frames:
		for i in vertex_count:
			writer.positions[first + frame * vertex_count + i] -= travel * (frame / (frames - 1.0))
