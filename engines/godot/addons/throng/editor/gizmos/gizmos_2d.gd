@tool
extends RefCounted
## Shows the sketches of Throng's nodes in the 2D editor, and drags their handles.

## They must be drawn again.
signal changed

const Drag := preload("drag.gd")
const Labels := preload("../overlay/labels.gd")
const SceneNodes := preload("../scene_nodes.gd")
const Sketch := preload("sketch.gd")
const Sketcher := preload("sketcher.gd")

## The step of lengths, in pixels, and the step while Ctrl is held.
const FINE_STEP := 1.0
const COARSE_STEP := 8.0
const UNSELECTED_OPACITY := 0.5

var _node: Node2D
var _drag: Drag


## Gives handles to a node, or with null to none.
func edit(node: Node2D) -> void:
	if _drag and is_instance_valid(_node):
		_drag.cancel()
	_drag = null
	_node = node
	changed.emit()


func draw(canvas: Control) -> void:
	for node in SceneNodes.all():
		if node is Node2D and (node as Node2D).is_visible_in_tree():
			_draw_node(canvas, node as Node2D)


## Returns whether an event of the viewport was used.
func handle_input(event: InputEvent) -> bool:
	if not is_instance_valid(_node) or not _node.is_visible_in_tree():
		return false
	var button := event as InputEventMouseButton
	var is_left := button and button.button_index == MOUSE_BUTTON_LEFT
	if not _drag:
		return is_left and button.pressed and _begin_drag(button.position)
	if event is InputEventMouseMotion:
		_move_drag(event as InputEventMouseMotion)
	elif is_left and not button.pressed:
		_drag.commit(_node)
		_drag = null
	elif event.is_action_pressed(&"ui_cancel") or (button and button.button_index == MOUSE_BUTTON_RIGHT):
		_drag.cancel()
		_drag = null
	else:
		return false
	changed.emit()
	return true


func _begin_drag(pointer: Vector2) -> bool:
	var sketch := Sketcher.new(_node).draw()
	var least: float = EditorInterface.get_editor_settings().get_setting("editors/polygon_editor/point_grab_radius")
	least *= EditorInterface.get_editor_scale()
	for i in sketch.handles.size():
		var distance := _to_screen(_node, sketch, [sketch.handles[i].position])[0].distance_to(pointer)
		if distance < least:
			least = distance
			_drag = Drag.new(sketch, i)
	return _drag != null


func _move_drag(motion: InputEventMouseMotion) -> void:
	var global := Sketch.to_3d(_view_of(_node).affine_inverse() * motion.position)
	_drag.move_to(_drag.frame.affine_inverse() * global, COARSE_STEP if motion.is_command_or_control_pressed() else FINE_STEP)


func _draw_node(canvas: Control, node: Node2D) -> void:
	var sketch := Sketcher.new(node).draw()
	var is_selected := SceneNodes.is_selected(node)
	if is_selected and sketch.triangles:
		RenderingServer.canvas_item_add_triangle_array(canvas.get_canvas_item(), [], _to_screen(node, sketch, sketch.triangles), sketch.triangle_colors)
	for color in sketch.lines:
		var shown := color if is_selected else Color(color, UNSELECTED_OPACITY)
		canvas.draw_multiline(_to_screen(node, sketch, sketch.lines[color]), shown, EditorInterface.get_editor_scale(), true)
	if is_selected:
		Labels.new(canvas, _view_of(node)).draw(sketch.labels)
	if node != _node:
		return
	var icon := canvas.get_theme_icon(&"EditorHandle", &"EditorIcons")
	for handle in sketch.handles:
		canvas.draw_texture(icon, _to_screen(node, sketch, [handle.position])[0] - icon.get_size() / 2)


# What takes a node's global space to the editor's viewport.
static func _view_of(node: Node2D) -> Transform2D:
	return EditorInterface.get_editor_viewport_2d().global_canvas_transform * node.get_canvas_transform()


static func _to_screen(node: Node2D, sketch: Sketch, points: PackedVector3Array) -> PackedVector2Array:
	var flat := PackedVector2Array()
	for point in sketch.frame * points:
		flat.append(Vector2(point.x, point.z))
	return _view_of(node) * flat
