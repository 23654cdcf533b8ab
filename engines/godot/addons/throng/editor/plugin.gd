@tool
extends EditorPlugin
## Adds Throng's tools to the editor, and passes them the viewports' input and drawing.

const BakeBar := preload("level/bake_bar.gd")
const BakeLookCommand := preload("../drawing/bake_command.gd")
const DebuggerPlugin := preload("debugger/debugger_plugin.gd")
const Gizmos2D := preload("gizmos/gizmos_2d.gd")
const Gizmos3D := preload("gizmos/gizmos_3d.gd")
const SceneNodes := preload("scene_nodes.gd")
const SurfacePreview := preload("level/surface_preview.gd")

## Seconds without an edit after which the warnings and the surface are brought up to date.
const SETTLE_TIME := 0.4
## A level with more cells is too slow to check after every edit. It is checked as its world is selected or saved.
const MAX_LIVE_CELLS := 150_000

var _gizmos_2d := Gizmos2D.new()
var _gizmos_3d := Gizmos3D.new()
var _debugger := DebuggerPlugin.new()
var _bake_look := BakeLookCommand.new()
var _preview := SurfacePreview.new()
var _settle_timer := Timer.new()
# The worlds whose scenes have been edited since their levels were read, by instance id.
var _outdated: Dictionary[int, bool] = {}
var _bake_bars: Dictionary[CustomControlContainer, BakeBar] = {}


func _init() -> void:
	add_child(_preview)
	_preview.changed.connect(update_overlays)
	_gizmos_2d.changed.connect(update_overlays)
	_gizmos_3d.labels_changed.connect(update_overlays)
	add_child(_settle_timer)
	_settle_timer.one_shot = true
	_settle_timer.timeout.connect(_on_settled)
	scene_saved.connect(_refresh_scene.bind(true).unbind(1))
	scene_changed.connect(_on_edited.unbind(1))


func _enter_tree() -> void:
	add_node_3d_gizmo_plugin(_gizmos_3d)
	add_debugger_plugin(_debugger)
	add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM, _bake_look)
	for container: CustomControlContainer in [CONTAINER_SPATIAL_EDITOR_MENU, CONTAINER_CANVAS_EDITOR_MENU]:
		_bake_bars[container] = BakeBar.new(_preview)
		add_control_to_container(container, _bake_bars[container])
	set_force_draw_over_forwarding_enabled()
	get_undo_redo().history_changed.connect(_on_edited)
	get_undo_redo().version_changed.connect(_on_edited)


func _ready() -> void:
	_on_edited()


func _exit_tree() -> void:
	get_undo_redo().history_changed.disconnect(_on_edited)
	get_undo_redo().version_changed.disconnect(_on_edited)
	for container in _bake_bars:
		remove_control_from_container(container, _bake_bars[container])
		_bake_bars[container].queue_free()
	_bake_bars.clear()
	remove_context_menu_plugin(_bake_look)
	remove_debugger_plugin(_debugger)
	remove_node_3d_gizmo_plugin(_gizmos_3d)


func _process(_delta: float) -> void:
	_gizmos_3d.follow_selection()


func _handles(object: Object) -> bool:
	return SceneNodes.is_throng(object)


func _edit(object: Object) -> void:
	var world := object as Node if SceneNodes.is_world(object) else null
	if world and _outdated.has(world.get_instance_id()):
		_refresh_scene(true)
	_preview.world = world
	_bake_bars[CONTAINER_SPATIAL_EDITOR_MENU].visible = world is ThrongWorld3D
	_bake_bars[CONTAINER_CANVAS_EDITOR_MENU].visible = world is ThrongWorld2D
	_gizmos_2d.edit(object as Node2D)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	return _gizmos_2d.handle_input(event)


func _forward_canvas_force_draw_over_viewport(canvas: Control) -> void:
	_preview.draw_2d(canvas)
	_gizmos_2d.draw(canvas)


func _forward_3d_force_draw_over_viewport(canvas: Control) -> void:
	_gizmos_3d.draw_labels(canvas)


func _on_edited() -> void:
	_settle_timer.start(SETTLE_TIME)
	# Handles follow an undo at once, so that they can be grabbed where they belong.
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is Node3D and SceneNodes.is_throng(node):
			(node as Node3D).update_gizmos()


func _on_settled() -> void:
	if Input.get_mouse_button_mask() != 0:
		_on_edited()
		return
	for world: Node in SceneNodes.all().filter(SceneNodes.is_world):
		_outdated[world.get_instance_id()] = true
	_refresh_scene(false)


# A node's gizmo and warnings also depend on other nodes, and on the level, so any edit may change them.
func _refresh_scene(reads_large_levels: bool) -> void:
	for node in SceneNodes.all():
		if SceneNodes.is_world(node):
			var surface: Dictionary = node.call(&"get_surface_info")
			var is_small: bool = surface.get("walkable_cells", 0) <= MAX_LIVE_CELLS
			if (is_small or reads_large_levels) and _outdated.erase(node.get_instance_id()):
				# A new simulation has none of the archetypes that the scene no longer uses.
				node.call(&"reset")
				node.call(&"_update_warnings")
		if node is Node3D:
			(node as Node3D).update_gizmos()
	_preview.refresh()
