@tool
extends RefCounted
## Throng's own figure: tapered prisms on a skeleton, animated by formulas. It is the one that the viewer draws.

const FrameWriter := preload("frame_writer.gd")

## The body that the figure fits, in metres.
const RADIUS := 0.4
const HEIGHT := 1.8
const FRAMES_PER_CLIP := 25

## Each limb's bone is followed by its mirror image.
enum { HIPS, CHEST, HEAD, ARM, FOREARM = 5, THIGH = 7, SHIN = 9, BONE_COUNT = 11 }
const PARENTS: Array[int] = [HIPS, HIPS, CHEST, CHEST, CHEST, ARM, ARM + 1, HIPS, HIPS, THIGH, THIGH + 1]
## Where each bone starts in its parent's frame.
const JOINTS: Array[Vector2] = [
	Vector2(0, 0.92), Vector2(0, 0.1), Vector2(0, 0.49), Vector2(0.25, 0.41), Vector2(-0.25, 0.41), Vector2(0, -0.3),
	Vector2(0, -0.3), Vector2(0.11, -0.02), Vector2(-0.11, -0.02), Vector2(0, -0.43), Vector2(0, -0.43),
]

## A colour's alpha is how much of it escapes the tint.
const SHIRT := Color(0.92, 0.92, 0.92, 0.0)
const SKIN := Color(0.8, 0.75, 0.59, 0.6)
const TROUSERS := Color(0.2, 0.22, 0.28, 0.7)
const DARK := Color(0.06, 0.06, 0.07)
const EYE := Color(1.0, 0.92, 0.47)

## Each prism's bone, sides and colour; the half width, height and half depth of its two ends; and its shift forward.
const PRISMS: Array[Array] = [
	[HIPS, 6, TROUSERS, Vector3(0.21, -0.08, 0.14), Vector3(0.18, 0.12, 0.13), 0.0],
	[CHEST, 6, SHIRT, Vector3(0.19, -0.02, 0.14), Vector3(0.28, 0.48, 0.17), 0.0],
	[HEAD, 6, SKIN, Vector3(0.1, 0, 0.12), Vector3(0.14, 0.25, 0.15), 0.02],
	[HEAD, 6, SHIRT, Vector3(0.14, 0.25, 0.15), Vector3(0.09, 0.3, 0.1), 0.02],
	[HEAD, 4, EYE, Vector3(0.075, 0.13, 0.02), Vector3(0.08, 0.17, 0.02), 0.135],
	[ARM, 4, SHIRT, Vector3(0.05, -0.31, 0.05), Vector3(0.07, 0.06, 0.07), 0.0],
	[FOREARM, 4, SKIN, Vector3(0.045, -0.33, 0.035), Vector3(0.045, 0.02, 0.045), 0.0],
	[THIGH, 4, TROUSERS, Vector3(0.065, -0.45, 0.07), Vector3(0.09, 0.02, 0.1), 0.0],
	[SHIN, 4, TROUSERS, Vector3(0.045, -0.4, 0.05), Vector3(0.062, 0.02, 0.067), 0.0],
	[SHIN, 4, DARK, Vector3(0.06, -0.47, 0.13), Vector3(0.05, -0.39, 0.1), 0.05],
]

var _vertices := PackedVector3Array()
var _normals := PackedVector3Array()
var _colors := PackedColorArray()
var _bones := PackedInt32Array()
var _indices := PackedInt32Array()
# The pose: each bone's pitch, yaw and roll in degrees, and the offset of the hips. A positive pitch leans an upright
# bone forward, and swings a hanging one back.
var _angles := PackedVector3Array()
var _offset := Vector3.ZERO


## Bakes the figure.
static func look() -> ThrongMeshLook:
	return new()._bake()


func _bake() -> ThrongMeshLook:
	for prism in PRISMS:
		for side: int in 2 if prism[0] >= ARM else 1:
			_add_prism(prism[0] + side, prism[1], prism[2], [prism[3], prism[4]], prism[5])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _vertices
	arrays[Mesh.ARRAY_NORMAL] = _normals
	arrays[Mesh.ARRAY_COLOR] = _colors
	arrays[Mesh.ARRAY_INDEX] = _indices
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	var baked := ThrongMeshLook.new()
	baked.mesh = ArrayMesh.new()
	baked.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	baked.materials = [material]
	baked.alpha_masks_tint = true
	var frames := FrameWriter.new()
	_angles.resize(BONE_COUNT)
	for pose: Callable in [_idle, _move, _attack, _hit, _death]:
		baked.clips.append(Vector3(baked.clips.size() * FRAMES_PER_CLIP, FRAMES_PER_CLIP, 0))
		for frame in FRAMES_PER_CLIP:
			_angles.fill(Vector3.ZERO)
			_offset = Vector3.ZERO
			pose.call(frame / (FRAMES_PER_CLIP - 1.0))
			_write_pose(frames)
	frames.store(baked)
	return baked


# A prism has a low and a high vertex for each side, with smooth normals.
func _add_prism(bone: int, sides: int, color: Color, ends: Array[Vector3], forward: float) -> void:
	var first := _vertices.size()
	for side in sides:
		var out := Vector2.from_angle(TAU * (side + 0.5) / sides) * (sqrt(2.0) if sides == 4 else 1.0)
		for end in 2:
			_vertices.append(Vector3(out.y, 1, out.x) * ends[end] + Vector3(0, 0, forward))
			_normals.append(Vector3(out.y, 0.8 if end else -0.3, out.x).normalized())
			_colors.append(color)
			_bones.append(bone)
		var low := first + 2 * side
		var next := first + 2 * ((side + 1) % sides)
		_indices.append_array([low, low + 1, next + 1, low, next + 1, next])
		if side > 0 and side + 1 < sides:
			_indices.append_array([first + 1, next + 1, low + 1, first, low, next])


func _write_pose(frames: FrameWriter) -> void:
	var placed: Array[Transform3D] = []
	for bone in BONE_COUNT:
		var local := Transform3D(Basis.from_euler(_angles[bone] * PI / 180.0), Vector3(JOINTS[bone].x, JOINTS[bone].y, 0))
		placed.append(local.translated(_offset) if bone == HIPS else placed[PARENTS[bone]] * local)
	for i in _vertices.size():
		frames.positions.append(placed[_bones[i]] * _vertices[i])
		frames.normals.append(placed[_bones[i]].basis * _normals[i])


func _set_arms(pitch: float, elbow: float, spread: float) -> void:
	for side in 2:
		_angles[ARM + side] = Vector3(pitch, 0, -spread if side else spread)
		_angles[FOREARM + side].x = elbow


func _idle(phase: float) -> void:
	var sway := sin(TAU * phase)
	_angles[CHEST] = Vector3(8 + 2 * sway, 0, 3 * cos(TAU * phase))
	_angles[HEAD].y = 12 * sway
	_set_arms(-32 - 5 * sway, -30, 5)


func _move(phase: float) -> void:
	var swing := sin(TAU * phase)
	_angles[HIPS].x = 5
	_angles[CHEST] = Vector3(11, 9 * swing, 0)
	_angles[HEAD].x = -10
	_offset.y = -0.035 + 0.025 * cos(2 * TAU * phase)
	_set_arms(-78, -18, 3)
	for side in 2:
		var way := -1.0 if side else 1.0
		_angles[THIGH + side].x = -14 - 33 * way * swing
		_angles[SHIN + side].x = 14 + 58 * maxf(way * cos(TAU * (phase + 0.07)), 0)
		_angles[ARM + side].x += 14 * way * swing


func _attack(phase: float) -> void:
	var raised := smoothstep(0, 0.45, phase) - smoothstep(0.45, 0.62, phase)
	var lunge := smoothstep(0.45, 0.62, phase) - smoothstep(0.7, 1, phase)
	_angles[CHEST].x = 8 - 20 * raised + 30 * lunge
	_angles[THIGH].x = -25 * lunge
	_angles[THIGH + 1].x = 15 * lunge
	_angles[SHIN].x = 20 * lunge
	_offset = Vector3(0, -0.035, 0.15) * lunge
	_set_arms(-32 - 130 * raised - 50 * lunge, -30 + 22 * lunge, 5 + 10 * raised)


func _hit(phase: float) -> void:
	var jolt := smoothstep(0, 0.2, phase) - smoothstep(0.3, 1, phase)
	_angles[CHEST].x = 8 - 32 * jolt
	_angles[HEAD].x = -25 * jolt
	_offset.z = -0.08 * jolt
	_set_arms(-32 - 25 * jolt, -30, 5 + 35 * jolt)


# The figure falls on its back, lies there, and sinks out of sight.
func _death(phase: float) -> void:
	var down := smoothstep(0, 0.22, phase)
	var buckle := 4 * down * (1 - down)
	_angles[HIPS].x = -90 * down
	_angles[CHEST].x = 8 - 8 * down
	_angles[HEAD].y = 40 * down
	_angles[THIGH] = Vector3(-25 * buckle, 0, 12 * down)
	_angles[THIGH + 1].z = -16 * down
	_angles[SHIN].x = 50 * buckle
	_offset = Vector3(0, -0.79 * down - 0.36 * smoothstep(0.75, 1, phase), -0.3 * down)
	_set_arms(-32 + 32 * down - 60 * buckle, -30 + 25 * down, 5 + 60 * down)
