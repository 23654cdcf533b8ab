extends CanvasLayer
## Draws a world's overlays in the running game.
##
## The selected agents' are drawn on the screen, where no body hides them. The level's and the whole crowd's can have
## millions of lines, so they are meshes.

const Labels := preload("../overlay/labels.gd")
const ShapeMesh := preload("../overlay/shape_mesh.gd")

const AGENT_OPTIONS: Array[String] = ["steering", "flow_cell", "standoff", "velocity", "personal_space", "dormancy", "stance", "heights"]
const MOVING_OPTIONS: Array[String] = ["modifiers", "play", "recycler"]
const LEVEL_OPTIONS: Array[String] = ["colliders", "surface", "field_distances", "field_directions"]

## Milliseconds between updates of the level's overlays.
const LEVEL_INTERVAL := 500
## In 3D, the least distance from the middle of the view to which overlays are drawn, in metres.
const LEAST_REACH := 40.0
const LIFT := 0.15
const LINE_WIDTH := 1.5
const FONT_SIZE := 13

## The options of [method ThrongWorld3D.get_overlays], with [code]velocity_length[/code] in metres.
var options := {}:
	set(value):
		options = value
		_level_time = -LEVEL_INTERVAL
var agents := PackedInt64Array()

var _world: Node
var _canvas := Control.new()
var _instances: Array[MeshInstance3D] = []
# The level's mesh, and that of whatever moves.
var _meshes: Array[ArrayMesh] = [null, null]
var _moving_labels: Array[Dictionary] = []
var _level_time := 0


func _init(world: Node) -> void:
	_world = world
	layer = 127
	process_priority = 2000
	_canvas.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_canvas.theme = Theme.new()
	_canvas.theme.set_font(&"font", &"Label", ThemeDB.fallback_font)
	_canvas.theme.set_font_size(&"font_size", &"Label", FONT_SIZE)
	_canvas.draw.connect(_draw_canvas)
	add_child(_canvas)
	for i in _meshes.size() if world is Node3D else 0:
		_instances.append(ShapeMesh.create_instance(LIFT))
		add_child(_instances[i])


func _ready() -> void:
	# A control that has no size is culled when its corner is off the screen.
	_canvas.set_anchors_preset(Control.PRESET_FULL_RECT)


func _process(_delta: float) -> void:
	if _get_view() == null:
		return
	if Time.get_ticks_msec() - _level_time >= LEVEL_INTERVAL:
		_meshes[0] = ShapeMesh.build(_read(LEVEL_OPTIONS))
		_level_time = Time.get_ticks_msec()
	var moving := _read(MOVING_OPTIONS)
	_moving_labels.assign(moving.get("labels", []))
	if options["all_agents"]:
		moving = _read(MOVING_OPTIONS + AGENT_OPTIONS, {"all_agents": true, "labels": false})
	_meshes[1] = ShapeMesh.build(moving)
	for i in _instances.size():
		_instances[i].mesh = _meshes[i]
	_canvas.queue_redraw()


func _draw_canvas() -> void:
	var view: Variant = _get_view()
	if view == null:
		return
	for mesh in _meshes:
		if mesh and view is Transform2D:
			_canvas.draw_mesh(mesh, null, view)
	var labels := Labels.new(_canvas, view)
	var shapes := _read(AGENT_OPTIONS) if agents else {}
	_draw_shapes(shapes, labels)
	for agent in agents:
		if _world.call(&"is_alive", agent):
			_draw_marker(labels.project(_world.call(&"get_agent_position", agent)))
	labels.draw(_moving_labels)
	if shapes:
		labels.draw(shapes["labels"])


func _draw_shapes(shapes: Dictionary, labels: Labels) -> void:
	var corners := PackedVector2Array(Array(shapes.get("triangles", [])).map(labels.project))
	for i in range(0, corners.size(), 3):
		if (corners[i] + corners[i + 1] + corners[i + 2]).is_finite():
			_canvas.draw_primitive(corners.slice(i, i + 3), [shapes["triangle_colors"][i]], [])
	var ends := PackedVector2Array(Array(shapes.get("lines", [])).map(labels.project))
	for i in range(0, ends.size(), 2):
		if (ends[i] + ends[i + 1]).is_finite():
			_canvas.draw_line(ends[i], ends[i + 1], shapes["line_colors"][i], LINE_WIDTH, true)


func _draw_marker(feet: Vector2) -> void:
	if feet.is_finite():
		_canvas.draw_circle(feet, 5, Color.BLACK, true, -1, true)
		_canvas.draw_circle(feet, 3.5, Color.WHITE, true, -1, true)


# The shapes of those of some overlays that are on.
func _read(wanted: Array[String], overrides := {}) -> Dictionary:
	if not wanted.any(func(option: String) -> bool: return options[option]):
		return {}
	var chosen := options.merged({"all_agents": false}, true)
	for option in AGENT_OPTIONS + MOVING_OPTIONS + LEVEL_OPTIONS:
		chosen[option] = options[option] and option in wanted
	if _world is ThrongWorld2D:
		chosen["velocity_length"] *= (_world as ThrongWorld2D).pixels_per_metre
	if wanted != AGENT_OPTIONS:
		chosen.merge(_find_view_square())
	return _world.call(&"get_overlays", agents, chosen.merged(overrides, true))


func _find_view_square() -> Dictionary:
	if _world is Node2D:
		var seen := (_world as Node2D).get_canvas_transform().affine_inverse() * get_viewport().get_visible_rect()
		return {"view_centre": seen.get_center(), "view_reach": maxf(seen.size.x, seen.size.y) * 0.6}
	var camera := get_viewport().get_camera_3d()
	var focus := ShapeMesh.find_focus(camera, (_world as Node3D).global_position.y)
	return {"view_centre": focus, "view_reach": maxf(LEAST_REACH, 1.5 * focus.distance_to(camera.global_position))}


# The view for Labels. It is null in 3D while there is no camera.
func _get_view() -> Variant:
	if _world is Node2D:
		return (_world as Node2D).get_canvas_transform()
	return get_viewport().get_camera_3d()
