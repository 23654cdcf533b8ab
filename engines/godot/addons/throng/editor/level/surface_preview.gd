@tool
extends Node
## Draws a world's baked surface in the editor's viewport, with a colour for each island.

## The world, its surface or the part that is drawn has changed.
signal changed

const ShapeMesh := preload("../overlay/shape_mesh.gd")
const Sketch := preload("../gizmos/sketch.gd")

## A surface with more cells than a square of this side is drawn only in such a square, round the middle of the view.
const MAX_SIDE := 640

var world: Node:
	set(value):
		world = value
		refresh()
var is_shown := true:
	set(value):
		is_shown = value
		refresh()
## What [method ThrongWorld3D.get_surface_info] gave, or nothing.
var info := {}

var _instance := ShapeMesh.create_instance(0)
var _mesh_2d: ArrayMesh
var _options := {}


func _init() -> void:
	add_child(_instance)


func _process(_delta: float) -> void:
	if not is_partial() or not is_shown or not _has_world():
		return
	var reach: float = _options["view_reach"]
	if Sketch.to_3d(_find_view_centre() - _options["view_centre"]).length() > reach / 2:
		refresh()


func refresh() -> void:
	info = world.call(&"get_surface_info") if _has_world() else {}
	_options = {"surface": true}
	if is_partial():
		_options.merge({"view_centre": _find_view_centre(), "view_reach": info["cell_size"] * MAX_SIDE / 2})
	var mesh := ShapeMesh.build(world.call(&"get_overlays", [], _options)) if info and is_shown else null
	var is_3d := _has_world() and world is Node3D
	_instance.mesh = mesh if is_3d else null
	_mesh_2d = null if is_3d else mesh
	# Cells are level, so on a slope a part of each is under the ground.
	(_instance.material_override as ShaderMaterial).set_shader_parameter(&"lift", info.get("cell_size", 0.0) / 2)
	changed.emit()


## Whether only a part of the surface is drawn.
func is_partial() -> bool:
	return info.get("walkable_cells", 0) > MAX_SIDE * MAX_SIDE


func draw_2d(canvas: Control) -> void:
	if _mesh_2d:
		canvas.draw_mesh(_mesh_2d, null, EditorInterface.get_editor_viewport_2d().global_canvas_transform)


func _has_world() -> bool:
	return is_instance_valid(world) and world.is_inside_tree()


func _find_view_centre() -> Variant:
	if world is Node3D:
		return ShapeMesh.find_focus(EditorInterface.get_editor_viewport_3d().get_camera_3d(), (world as Node3D).global_position.y)
	var viewport := EditorInterface.get_editor_viewport_2d()
	return viewport.global_canvas_transform.affine_inverse() * (viewport.size / 2.0)
