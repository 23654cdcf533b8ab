class_name ThrongDrawer2D
extends Node2D
## Draws the agents of its parent, a [ThrongWorld2D].
##
## A world has a drawer of its own. Add this node to a world to change how it draws, or hide the node to draw nothing.

## An instance of a look's [member ThrongLook.near_scene] now stands in for an agent.
@warning_ignore("unused_signal")
signal scene_taken(agent: int, node: Node)
## That instance is about to go back to its pool, because its agent has left or died.
@warning_ignore("unused_signal")
signal scene_returned(agent: int, node: Node)

const Batches := preload("batches.gd")

## Whether to leave out the agents that are off the screen. Turn it off for a split screen.
@export var cull := true
## Whether agents that are lower on the screen are drawn over the others of their archetype.
@export var sort_by_y := true
## Seconds by which a packed crowd lags, to hide its jostling.
@export_range(0, 0.5, 0.01, "suffix:s") var smoothing := 0.08

var _batches := Batches.new(self)


func _init() -> void:
	# Instances are interpolated already.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_batches.frame_started.connect(_start_frame)


## The node that draws an archetype, or null before its first frame.
func get_multimesh_instance(archetype: ThrongArchetype) -> MultiMeshInstance2D:
	return _batches.find_node(archetype)


## The pooled scene that stands in for an agent, or null.
func get_agent_scene(agent: int) -> Node:
	return _batches.find_scene(agent)


func _start_frame() -> void:
	# Instances are in global space. Unlike top_level, this keeps the drawer's place in the order of drawing.
	global_transform = Transform2D.IDENTITY
	var writer := _batches.writer
	var screen := (get_canvas_transform().affine_inverse() * get_viewport_rect()).grow(_batches.reach())
	writer.smoothing = smoothing
	writer.sort_by_y = sort_by_y
	writer.eye = Vector3(screen.get_center().x, screen.get_center().y, 0)
	writer.view = null
	if cull:
		writer.view = Projection.create_orthogonal(screen.position.x, screen.end.x, screen.position.y, screen.end.y, -1e6, 1e6)
