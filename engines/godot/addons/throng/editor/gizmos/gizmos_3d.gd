@tool
extends EditorNode3DGizmoPlugin
## Shows the sketches of Throng's nodes in the 3D editor, and drags their handles.

## The labels must be drawn again.
signal labels_changed

const Drag := preload("drag.gd")
const Handle := preload("handle.gd")
const Labels := preload("../overlay/labels.gd")
const SceneNodes := preload("../scene_nodes.gd")
const ShapeMesh := preload("../overlay/shape_mesh.gd")
const Sketch := preload("sketch.gd")
const Sketcher := preload("sketcher.gd")

## The step of lengths, in metres, while the editor's snapping is off.
const FINE_STEP := 0.01
const HIDDEN_OPACITY := 0.4
const VIEWPORT_COUNT := 4

var _drag: Drag
var _icons: Dictionary[String, bool] = {}
var _material := ShapeMesh.create_material(0.1)
# The selected nodes' transforms and the cameras' views, when they were last drawn.
var _transforms: Dictionary[int, Transform3D] = {}
var _views: Array[Projection] = []


func _init() -> void:
	create_material("lines", Color.WHITE, false, true, true)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Throng"


func _has_gizmo(node: Node3D) -> bool:
	return SceneNodes.is_throng(node)


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if not node.is_inside_tree() or is_zero_approx(node.global_basis.determinant()):
		return
	var sketch := Sketcher.new(node).draw()
	var to_local := node.global_transform.affine_inverse() * sketch.frame
	var lines := PackedVector3Array()
	var line_colors := PackedColorArray()
	for color in sketch.lines:
		lines.append_array(sketch.lines[color])
		while line_colors.size() < lines.size():
			line_colors.append(color)
	if lines:
		gizmo.add_collision_segments(to_local * lines)
		var shapes := {"lines": lines, "line_colors": line_colors}
		if SceneNodes.is_selected(node):
			shapes.merge({"triangles": sketch.triangles, "triangle_colors": sketch.triangle_colors})
			# The outline of a selected node shows faintly through walls too.
			for color in sketch.lines:
				gizmo.add_lines(to_local * sketch.lines[color], get_material("lines", gizmo), false, Color(color, HIDDEN_OPACITY))
		gizmo.add_mesh(ShapeMesh.build(shapes), _material, to_local)
	var points := PackedVector3Array(sketch.handles.map(func(handle: Handle) -> Vector3: return to_local * handle.position))
	if points:
		gizmo.add_handles(points, get_material("handles", gizmo), [])
	if node is ThrongSpawner3D or node is ThrongTurret3D or node is ThrongRecycler3D:
		gizmo.add_unscaled_billboard(_get_icon_material(node.get_class(), gizmo), 0.03)
	labels_changed.emit()


func _get_handle_name(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> String:
	return _find_handle(gizmo, id).get_title()


func _get_handle_value(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> Variant:
	var handle := _find_handle(gizmo, id)
	return handle.object.get(handle.property)


func _begin_handle_action(gizmo: EditorNode3DGizmo, id: int, _secondary: bool) -> void:
	_drag = Drag.new(Sketcher.new(gizmo.get_node_3d()).draw(), id)


func _set_handle(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool, camera: Camera3D, pointer: Vector2) -> void:
	var node := gizmo.get_node_3d()
	var from := camera.project_ray_origin(pointer)
	var direction := camera.project_ray_normal(pointer)
	var to_frame := _drag.frame.affine_inverse()
	var point: Variant = _drag.handle.meet_ray(to_frame * from, to_frame.basis * direction)
	if _drag.handle.motion == Handle.Motion.SURFACE:
		var ground := _find_ground(node, from, from + direction * camera.far)
		point = to_frame * ground if ground.is_finite() else point
	if point is Vector3:
		_drag.move_to(point, EditorInterface.get_node_3d_translate_snap() if EditorInterface.is_node_3d_snap_enabled() else FINE_STEP)
		node.update_gizmos()


func _commit_handle(gizmo: EditorNode3DGizmo, _id: int, _secondary: bool, _restore: Variant, cancel: bool) -> void:
	if cancel:
		_drag.cancel()
	else:
		_drag.commit(gizmo.get_node_3d())
	_drag = null
	gizmo.get_node_3d().update_gizmos()


## Call it every frame. A gizmo stays upright as its node turns, and labels are drawn on the screen, so neither follows
## a move by itself.
func follow_selection() -> void:
	var transforms: Dictionary[int, Transform3D] = {}
	for node in _get_selected():
		transforms[node.get_instance_id()] = node.global_transform
		if _transforms.get(node.get_instance_id()) != node.global_transform:
			node.update_gizmos()
	var views: Array[Projection] = []
	for i in VIEWPORT_COUNT if transforms else 0:
		var camera := EditorInterface.get_editor_viewport_3d(i).get_camera_3d()
		views.append(camera.get_camera_projection() * Projection(camera.global_transform))
	if views != _views:
		labels_changed.emit()
	_transforms = transforms
	_views = views


## Draws the selected nodes' labels on the control that lies over one of the 3D viewports.
func draw_labels(canvas: Control) -> void:
	for i in VIEWPORT_COUNT:
		var viewport := EditorInterface.get_editor_viewport_3d(i)
		if not canvas.get_parent().is_ancestor_of(viewport):
			continue
		var labels := Labels.new(canvas, viewport.get_camera_3d())
		for node in _get_selected():
			labels.draw(Sketcher.new(node).draw().labels)


func _get_selected() -> Array[Node3D]:
	var nodes: Array[Node3D] = []
	for node in EditorInterface.get_selection().get_selected_nodes():
		if node is Node3D and SceneNodes.is_throng(node) and (node as Node3D).is_visible_in_tree():
			nodes.append(node)
	return nodes


func _find_handle(gizmo: EditorNode3DGizmo, id: int) -> Handle:
	return Sketcher.new(gizmo.get_node_3d()).draw().handles[id]


func _get_icon_material(type: String, gizmo: EditorNode3DGizmo) -> Material:
	if not _icons.has(type):
		const SCALE := 8.0
		var image := Image.new()
		image.load_svg_from_string(FileAccess.get_file_as_string("res://addons/throng/icons/%s.svg" % type), SCALE)
		image.generate_mipmaps()
		create_icon_material(type, ImageTexture.create_from_image(image))
		_icons[type] = true
	return get_material(type, gizmo)


# Where a ray meets the level of a node's world. It is infinite when it does not.
static func _find_ground(node: Node3D, from: Vector3, to: Vector3) -> Vector3:
	var world: ThrongWorld3D = node.call(&"get_throng_world")
	var hit := world.raycast(from, to, {"collider_mask": 0xffffffff}) if world else {}
	return hit.get("position", Vector3.INF)
