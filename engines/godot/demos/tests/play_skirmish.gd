extends "play.gd"
## Plays the skirmish with the mouse and the keys: it forms a line at the ford, sends the knights round over the bridge
## by waypoints, and at last attacks with all that it has.

const PICTURE_SECONDS := 36.0

var world: ThrongWorld3D

var _skirmish: Skirmish
var _commander: Commander
var _outcomes: Dictionary[int, int] = {}


func _scene_path() -> String:
	return "res://skirmish/skirmish.tscn"


# A soldier may stand if it has no order, holds its ground, or is in a battle or behind one.
func _may_be_still(agent: int) -> bool:
	var enemy := _skirmish.red if agent in _skirmish.blue.regiment_of else _skirmish.blue
	if world.get_agent_order(agent) == 0 or world.get_agent_hostile(agent) != 0 or world.is_agent_hold_position(agent):
		return true
	return not world.find_nearest(world.get_agent_position(agent), 20.0, 1, {"mask": 1 << (enemy.layer - 1)}).is_empty()


func _play() -> void:
	_skirmish = current_scene
	world = _skirmish.world
	_commander = _skirmish.commander
	world.order_finished.connect(func(order: int, outcome: int) -> void: _outcomes[order] = outcome)
	await wait_until(0.5)
	var mustered := world.get_agent_count()

	_drag(MOUSE_BUTTON_LEFT, Vector3(-20, 2, 21), Vector3(41, 2, 38))
	expect("Soldiers in the box", _commander.selection.size(), 400, 400)
	var spears := _commander.selection.duplicate()
	_drag(MOUSE_BUTTON_RIGHT, Vector3(-10, 0, 18), Vector3(46, 0, 18))
	var line := _last_order()
	_select(^"Blue/RightArchers")
	expect("Soldiers in the regiment that was clicked", _commander.selection.size(), 120, 120)
	_drag(MOUSE_BUTTON_RIGHT, Vector3(2, 0, 29), Vector3(40, 0, 29))
	_select(^"Blue/LeftSpears")
	_click(MOUSE_BUTTON_RIGHT, Vector3(-21, 0, 24))
	await wait_until(14.0)
	var middle := Regiment.middle_of(world, _alive(spears))
	expect("Metres from the line's middle to where it was drawn", Vector2(middle.x - 18, middle.z - 18).length(), 0.0, 2.0)

	_select(^"Blue/Knights")
	_press(KEY_3)
	_click(MOUSE_BUTTON_RIGHT, Vector3(-34, 0, 20))
	var first_waypoint := _last_order()
	for waypoint: Vector3 in [Vector3(-34, 0, -16), Vector3(-10, 0, -24), Vector3(14, 0, -18)]:
		_click(MOUSE_BUTTON_RIGHT, waypoint, true)
	expect("Waypoints in the knights' route", _commander.routes[-1].points.size(), 4, 4)
	await wait_until(PICTURE_SECONDS)
	if wants_picture():
		await save_picture()
		return
	expect("The line's outcome", _outcomes.get(line, -1), ThrongWorld3D.ORDER_OUTCOME_DONE, ThrongWorld3D.ORDER_OUTCOME_DONE)
	expect("The first waypoint's outcome", _outcomes.get(first_waypoint, -1), ThrongWorld3D.ORDER_OUTCOME_DONE, ThrongWorld3D.ORDER_OUTCOME_DONE)

	_press(KEY_5)
	for seconds in range(60, int(SECONDS), 15):
		await wait_until(seconds)
		if _skirmish.red.regiment_of:
			_drag(MOUSE_BUTTON_LEFT, Vector3(-95, 0, -70), Vector3(55, 0, 55))
			_click(MOUSE_BUTTON_RIGHT, Regiment.middle_of(world, _skirmish.red.get_regiments()[0].soldiers))
	await wait_until(SECONDS)
	expect("Soldiers mustered", mustered, 1750, 1750)
	expect("Soldiers left on the losing side", mini(_skirmish.blue.regiment_of.size(), _skirmish.red.regiment_of.size()), 0, 200)


func _alive(agents: PackedInt64Array) -> PackedInt64Array:
	return PackedInt64Array(Array(agents).filter(world.is_alive))


func _last_order() -> int:
	return _commander.routes[-1].points.keys()[-1]


func _select(path: NodePath) -> void:
	var regiment: Regiment = _skirmish.get_node(path)
	_click(MOUSE_BUTTON_LEFT, world.get_agent_position(regiment.soldiers[0]) + Vector3.UP)


func _click(button: MouseButton, at: Vector3, shift := false) -> void:
	_drag(button, at, at, shift)


func _drag(button: MouseButton, from: Vector3, to: Vector3, shift := false) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.pressed = pressed
		event.shift_pressed = shift
		event.position = _commander.camera.unproject_position(from if pressed else to)
		root.push_input(event, true)


func _press(key: Key) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		root.push_input(event)
