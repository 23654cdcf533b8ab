@tool
extends "robot.gd"
## Drags every handle of every gizmo, in 3D and in 2D. Each must follow the mouse, and be undone by one Ctrl+Z.

const Handle := preload("res://addons/throng/editor/gizmos/handle.gd")

## Each node to try, with the properties that it must have handles for. Lengths are metres, and are scaled for 2D.
const CASES: Array[Array] = [
	["Target", {radius = 1.0, half_width = 2.0, half_depth = 1.5, facing_offset_deg = 30}, "radius height half_width half_depth"],
	["Spawner", {radius_max = 4.0, radius_min = 2.0}, "radius_max radius_min"],
	["Spawner", {shape = 1, half_extents = Vector3(3, 1, 2)}, "half_extents"],
	["Spawner", {shape = 2, points = [Vector3(-2, 0, 1), Vector3(2, 0, -1)]}, "points"],
	["FlowModifier", {half_extents = Vector3(3, 1, 1.5)}, "half_extents"],
	["FlowModifier", {shape = 1, route = 1, radius = 3.0}, "radius"],
	["Link", {path = 1, end_position = Vector3(4, 0, -2), arc_height = 2.0, both_ways = true}, "end_position radius arc_height"],
	["Trigger", {radius = 2.5}, "radius"],
	["Trigger", {shape = 1, half_extents = Vector3(2, 1.5, 3)}, "half_extents"],
	["Breakable", {half_extents = Vector3(3, 1.5, 1)}, "half_extents"],
	["Pushable", {half_extents = Vector3(1.5, 1.5, 1.5)}, "half_extents"],
	["Turret", {}, "range"],
	["Recycler", {combat_radius = 2.0, support_radius = 4.0, recycle_radius = 7.0, front_distance_min = 4.5, front_distance_max = 6.0},
			"combat_radius support_radius recycle_radius front_distance_min front_distance_max front_arc_deg"],
	["World", {bake_bounded = true, bake_min = Vector3(-6, -1, -5), bake_max = Vector3(6, 3, 5), body_count = 8, body_distance = 3.0},
			"bake_min bake_max body_distance"],
]
const ONLY_3D: Array[String] = ["height", "arc_height"]
const PIXELS_PER_METRE := 24.0

var _is_2d: bool


func run() -> void:
	for is_2d: bool in [false, true]:
		_is_2d = is_2d
		await open_scene(ClassDB.instantiate("Node" + _form()), "res://gizmos_%s.tscn" % _form().to_lower())
		var world := add("ThrongWorld" + _form())
		var nodes: Array[Node] = []
		for case in CASES:
			nodes.append(world if case[0] == "World" else add("Throng%s%s" % [case[0], _form()]))
			await _try(nodes[-1], case[1], case[2])
		await _take_pictures(nodes)
	is_finished = true


func _form() -> String:
	return "2D" if _is_2d else "3D"


func _native(value: Variant) -> Variant:
	var scale := PIXELS_PER_METRE if _is_2d else 1.0
	if value is Array:
		return type_convert(Array(value).map(_native), TYPE_PACKED_VECTOR2_ARRAY if _is_2d else TYPE_PACKED_VECTOR3_ARRAY)
	if value is Vector3:
		return Sketch.to_native(value * scale, _is_2d)
	return value * scale if value is float else value


func _try(node: Node, properties: Dictionary, wanted: String) -> void:
	for property: String in properties:
		if property in node:
			edit(node, {property: _native(properties[property])})
	if "weapon" in node:
		edit(node, {weapon = ThrongWeapon.new()})
		(node.get(&"weapon") as ThrongWeapon).range = _native(4.0)
	if "body_focus" in node:
		edit(node, {body_focus = node})
	# The simulation takes a node's position and yaw, and ignores its scale.
	if _is_2d:
		edit(node, {position = Vector2(12, 7) * PIXELS_PER_METRE, rotation = 0.4, scale = Vector2(1.5, 1.5)})
	else:
		edit(node, {position = Vector3(1, 0, -1), rotation = Vector3(0, 0.4, 0), scale = Vector3(1.5, 1.5, 1.5)})
		# From here no handle hides another.
		await look(Vector3(11, 9, 5), Vector3.ZERO)
	await select(node)
	if _is_2d:
		await press_key(KEY_F)
	var missing := wanted.split(" ")
	for index in Sketcher.new(node).draw().handles.size():
		missing.erase(await _drag_handle(node, index))
	check(Array(missing).all(func(property: String) -> bool: return _is_2d and property in ONLY_3D), "%s has handles for %s" % [node.name, missing])


# Returns the handle's property.
func _drag_handle(node: Node, index: int) -> String:
	var sketch := Sketcher.new(node).draw()
	var handle := sketch.handles[index]
	var title := "%s of %s" % [handle.property, node.name]
	var before := _read_all(sketch)
	var metre := PIXELS_PER_METRE if _is_2d else 1.0
	var to := handle.position + handle.axis * 0.7 * metre if handle.motion == Handle.Motion.LINE else handle.position.rotated(Vector3.UP, 0.2)
	var ends: Array[Vector2] = []
	for point: Vector3 in [handle.position, to]:
		ends.append(to_window(Sketch.to_native(sketch.frame * point, _is_2d)))
	await drag(ends[0], ends[1], true)
	check(_read_all(sketch) == before, "a right click cancels the drag of " + title)
	await drag(ends[0], ends[1])
	var moved := Sketcher.new(node).draw().handles[index].position
	check(moved.distance_to(to) < 0.1 * metre, "the handle for %s follows the mouse to %s: it is at %s" % [title, to, moved])
	await press_key(KEY_Z, true)
	check(_read_all(sketch) == before, "Ctrl+Z undoes the drag of " + title)
	return handle.property


static func _read_all(sketch: Sketch) -> Array:
	return sketch.handles.map(func(handle: Handle) -> Variant: return handle.object.get(handle.property))


func _take_pictures(nodes: Array[Node]) -> void:
	var recycler := nodes[-2]
	for i in nodes.size() - 2:
		edit(nodes[i], {position = _native(Vector3(i % 4 * 9 - 13.5, 0, floori(i / 4.0) * 9 - 9))})
	edit(recycler, {position = nodes[0].get(&"position")})
	if not _is_2d:
		await look(Vector3(0, 19, 21), Vector3(0, 0, 1))
	await select(recycler)
	await take_picture("recycler-" + _form().to_lower())
	for node: Node in nodes.slice(0, -2):
		EditorInterface.get_selection().add_node(node)
	await press_key(KEY_F if _is_2d else KEY_NONE)
	await take_picture("gizmos-" + _form().to_lower())
	EditorInterface.save_scene_as(EditorInterface.get_edited_scene_root().scene_file_path, false)
