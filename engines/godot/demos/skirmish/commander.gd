class_name Commander
extends Node
## Turns the player's clicks and keys into a selection, and into orders for it.

## The points that some soldiers have been sent through.
class Route:
	var soldiers: PackedInt64Array
	## The point of each order that is under way or queued, in turn.
	var points: Dictionary[int, Vector3] = {}

## A press that moves fewer pixels than this is a click, and otherwise a drag.
const DRAG := 8.0

@export var army: Army
@export var camera: Camera3D

var selection := PackedInt64Array()
## The value of the option "formation_shape" in the next order.
var formation := "box"
var routes: Array[Route] = []
## The mouse button that is held, where it went down, and where the pointer is.
var held := MOUSE_BUTTON_NONE
var pressed_at := Vector2.ZERO
var pointer := Vector2.ZERO

@onready var _world := army.world


func _ready() -> void:
	_world.agent_died.connect(_on_agent_died)
	_world.order_finished.connect(_on_order_finished)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		pointer = (event as InputEventMouse).position
	var click := event as InputEventMouseButton
	if not click or click.button_index not in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		return
	if click.pressed:
		held = click.button_index
		pressed_at = pointer
		return
	if held == MOUSE_BUTTON_LEFT:
		_select(click.shift_pressed)
	elif held == MOUSE_BUTTON_RIGHT and selection:
		_order(click.shift_pressed, click.ctrl_pressed)
	held = MOUSE_BUTTON_NONE


func is_dragging() -> bool:
	return held != MOUSE_BUTTON_NONE and pressed_at.distance_to(pointer) >= DRAG


func hold() -> void:
	if selection:
		_world.order_hold(selection)


func set_formation(shape: String) -> void:
	formation = shape


# A drag takes the soldiers in its box, and a click takes a whole regiment.
func _select(adds: bool) -> void:
	var chosen := PackedInt64Array()
	if is_dragging():
		var box := Rect2(pressed_at, pointer - pressed_at).abs()
		for soldier in army.regiment_of:
			var chest := _world.get_agent_position(soldier) + Vector3.UP
			if not camera.is_position_behind(chest) and box.has_point(camera.unproject_position(chest)):
				chosen.append(soldier)
	else:
		var soldier: int = _pick(pointer, army).get("agent", 0)
		if soldier:
			chosen = army.regiment_of[soldier].soldiers
	if not adds:
		selection.clear()
	for soldier in chosen:
		if soldier not in selection:
			selection.append(soldier)


# A drag draws the front that the selection is to form. A click sends it to a point in formation, or charges an enemy
# in none. Either way the soldiers fight whoever they meet, where order_attack() would have them all go for one.
func _order(queues: bool, patrols: bool) -> void:
	var start := _pick(pressed_at, army.enemy)
	var end := _pick(pointer, army.enemy)
	if not start or not end:
		return
	var from: Vector3 = start.position
	var to: Vector3 = end.position
	var options := {"queue": queues}
	if is_dragging():
		var ahead := Vector3.UP.cross(to - from)
		var spacing := 3.5 * _widest_radius()
		options["facing_deg"] = rad_to_deg(atan2(ahead.x, ahead.z))
		options["formation_shape"] = "wedge" if formation == "wedge" else "box"
		options["formation_spacing"] = spacing
		options["formation_columns"] = ceili(from.distance_to(to) / spacing)
	elif not end.agent:
		options["formation_shape"] = formation
	var point := (from + to) / 2.0
	var order := _world.order_patrol(selection, point, options) if patrols else _world.order_move(selection, point, options)
	if not queues or routes.is_empty() or routes[-1].soldiers != selection:
		routes.append(Route.new())
		routes[-1].soldiers = selection.duplicate()
	routes[-1].points[order] = point


func _widest_radius() -> float:
	var radii: PackedFloat32Array = _world.read_field(ThrongWorld3D.FIELD_RADIUS, selection)
	radii.sort()
	return radii[-1]


# What is under a point of the screen: a soldier of one army, or the ground, for which `agent` is 0.
func _pick(at: Vector2, side: Army) -> Dictionary:
	var from := camera.project_ray_origin(at)
	var options := {"mask": 1 << (side.layer - 1), "collider_mask": _world.level_mask, "radius": 0.3}
	return _world.raycast(from, from + camera.project_ray_normal(at) * camera.far, options)


func _on_agent_died(agent: int) -> void:
	selection.erase(agent)
	for route in routes:
		route.soldiers.erase(agent)


func _on_order_finished(order: int, _outcome: int) -> void:
	for route: Route in routes.duplicate():
		route.points.erase(order)
		if route.points.is_empty():
			routes.erase(route)
