class_name ThrongDrawer3D
extends Node3D
## Draws the agents of its parent, a [ThrongWorld3D].
##
## A world has a drawer of its own. Add this node to a world to change how it draws, or hide the node to draw nothing.

## An instance of a look's [member ThrongLook.near_scene] now stands in for an agent.
@warning_ignore("unused_signal")
signal scene_taken(agent: int, node: Node)
## That instance is about to go back to its pool, because its agent has left or died.
@warning_ignore("unused_signal")
signal scene_returned(agent: int, node: Node)

const Batches := preload("batches.gd")

## The camera to cull against, and to find the nearest agents from. By default it is the viewport's.
@export var camera: Camera3D
## Whether to leave out the agents that the camera cannot see. Turn it off for a split screen or a mirror.
@export var cull := true
## How far outside the view an agent is still drawn, so that its shadow can fall into it.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var cull_margin := 6.0
## Seconds by which a packed crowd lags, to hide its jostling.
@export_range(0, 0.5, 0.01, "suffix:s") var smoothing := 0.08

var _batches := Batches.new(self)


func _init() -> void:
	# Instances are in global space, and are interpolated already.
	top_level = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_batches.frame_started.connect(_start_frame)


## The node that draws an archetype, or null before its first frame.
func get_multimesh_instance(archetype: ThrongArchetype) -> MultiMeshInstance3D:
	return _batches.find_node(archetype)


## The pooled scene that stands in for an agent, or null.
func get_agent_scene(agent: int) -> Node:
	return _batches.find_scene(agent)


func _start_frame() -> void:
	global_transform = Transform3D.IDENTITY
	var writer := _batches.writer
	var eye := camera if is_instance_valid(camera) and camera.is_inside_tree() else get_viewport().get_camera_3d()
	writer.smoothing = smoothing
	writer.eye = eye.global_position if eye else Vector3.INF
	writer.view = null
	if eye and cull:
		writer.view = _widened_view(eye, cull_margin + _batches.reach())


# A camera's view, with each of its sides moved out by a margin.
static func _widened_view(eye: Camera3D, margin: float) -> Projection:
	var projection := eye.get_camera_projection()
	var placed := eye.get_camera_transform()
	if projection.is_orthogonal():
		var half := Vector2(1.0 / projection.x.x + margin, 1.0 / projection.y.y + margin)
		projection = Projection.create_orthogonal(-half.x, half.x, -half.y, half.y, eye.near - margin, eye.far + margin)
	else:
		# Stepping back by margin / sin(half the narrower angle) moves every side out by at least the margin.
		var back := margin * Vector2(maxf(projection.x.x, projection.y.y), 1).length()
		placed = placed.translated_local(Vector3(0, 0, back))
		var depth := eye.far + back + margin - eye.near
		projection.z.z = -(depth + 2.0 * eye.near) / depth
		projection.w.z = -2.0 * (depth + eye.near) * eye.near / depth
	return projection * Projection(placed.affine_inverse())
