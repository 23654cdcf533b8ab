@tool
extends RefCounted
## Sketches the gizmo of each kind of node, in 2D and in 3D. The colours are those of the debugger's overlays.

const Handle := preload("handle.gd")
const SceneNodes := preload("../scene_nodes.gd")
const Sketch := preload("sketch.gd")

const RED := Color("f0322d")
const ORANGE := Color("ff9933")
const YELLOW := Color("ffe14d")
const GREEN := Color("2ecc40")
const MINT := Color("5cf2a6")
const CYAN := Color("00e5e5")
const SKY := Color("4dd2ff")
const BLUE := Color("4d8dff")
const VIOLET := Color("c86bff")
const TAN := Color("d9a066")
const PINK := Color("ff6b81")

const ALL_AXES: Array[Vector3] = [Vector3.RIGHT, Vector3.UP, Vector3.BACK]

var _node: Node
var _sketch: Sketch
# A metre in the node's units.
var _metre := 1.0


func _init(node: Node) -> void:
	_node = node
	_sketch = Sketch.new(node is Node2D)
	_sketch.frame = _frame_of(node)
	if _sketch.is_2d:
		var world := node if node is ThrongWorld2D else _world_of(node)
		_metre = (world as ThrongWorld2D).pixels_per_metre if world else 32.0


## The sketch of a node. Gizmos that would cover much of the level are left out unless it is selected.
func draw() -> Sketch:
	var is_selected := SceneNodes.is_selected(_node)
	match _node.get_class().trim_prefix("Throng").left(-2):
		"Target":
			_draw_target()
		"Spawner":
			_draw_spawner()
		"FlowModifier":
			_draw_modifier()
		"Link":
			_draw_link()
		"Trigger":
			_draw_trigger()
		"Breakable", "Pushable":
			_sketch.color = TAN
			_draw_box()
		"Turret":
			_draw_turret(is_selected)
		"Recycler" when is_selected:
			_draw_recycler()
		"World" when is_selected:
			_draw_world()
	return _sketch


func _draw_target() -> void:
	_sketch.frame = _facing_frame_of(_node)
	_sketch.color = GREEN if _node.get(&"destination") else PINK
	var radius := _number(&"radius")
	var core := Vector2(_number(&"half_width"), _number(&"half_depth"))
	var height := 0.0 if _sketch.is_2d else _number(&"height")
	_sketch.add_cylinder(radius, 0, height, core)
	var front := Vector3.BACK * (core.y + radius)
	_sketch.add_arrow(front, front + Vector3.BACK * 0.6 * _metre, 0.4)
	_sketch.add_length_handle(_node, &"radius", Vector3.RIGHT, Vector3.RIGHT * core.x)
	if not _sketch.is_2d:
		_sketch.add_length_handle(_node, &"height", Vector3.UP)
	if core:
		_sketch.add_length_handle(_node, &"half_width", Vector3.LEFT, Vector3.LEFT * radius)
		_sketch.add_length_handle(_node, &"half_depth", Vector3.FORWARD, Vector3.FORWARD * radius)
	else:
		_sketch.fill_ring(0, radius)


func _draw_spawner() -> void:
	_ride_on(&"follow")
	_sketch.frame.basis = Basis.IDENTITY
	_sketch.color = SKY
	match _node.get(&"shape"):
		ThrongSpawner3D.SHAPE_RING:
			_sketch.add_circle(_number(&"radius_min"))
			_sketch.add_circle(_number(&"radius_max"))
			_sketch.fill_ring(_number(&"radius_min"), _number(&"radius_max"))
			_sketch.add_length_handle(_node, &"radius_max", Vector3.RIGHT)
			_sketch.add_length_handle(_node, &"radius_min", Vector3.LEFT)
		ThrongSpawner3D.SHAPE_RECTANGLE:
			var extents := _vector(&"half_extents") * Vector3(1, 0, 1)
			_sketch.add_box(AABB(-extents, 2 * extents))
			_sketch.add_extents_handles(_node, [Vector3.RIGHT, Vector3.BACK])
		ThrongSpawner3D.SHAPE_POINTS:
			_draw_spawn_points()


func _draw_spawn_points() -> void:
	var points: Array = Array(_node.get(&"points"))
	var is_2d := _sketch.is_2d
	for i in points.size():
		var point := Sketch.to_3d(points[i])
		_sketch.add_circle(0.4 * _metre, point)
		_sketch.fill_ring(0, 0.4 * _metre, 0, TAU, point)
		_sketch.add_label(point, str(i))
		_sketch.add_free_handle(_node, &"points", point, Handle.Motion.SURFACE, func(to: Vector3, step: float) -> Variant:
			var moved := points.duplicate()
			moved[i] = Sketch.to_native(_snap_on_ground(to, step), is_2d)
			return type_convert(moved, TYPE_PACKED_VECTOR2_ARRAY if is_2d else TYPE_PACKED_VECTOR3_ARRAY))


func _draw_modifier() -> void:
	_sketch.color = [RED, ORANGE, GREEN][_node.get(&"route")]
	if _node.get(&"shape") == ThrongFlowModifier3D.SHAPE_BOX:
		_draw_box()
		return
	var reach := _vector(&"half_extents").y
	_sketch.add_cylinder(_number(&"radius"), -reach, reach)
	_sketch.fill_ring(0, _number(&"radius"), 0, TAU, Vector3.DOWN * reach)
	_sketch.add_length_handle(_node, &"radius", Vector3.RIGHT)
	_sketch.add_extents_handles(_node, [Vector3.UP])


func _draw_trigger() -> void:
	_ride_on(&"carrier")
	_sketch.color = VIOLET
	if _node.get(&"shape") == ThrongTrigger3D.SHAPE_BOX:
		_draw_box()
		return
	_sketch.add_sphere(_number(&"radius"))
	_sketch.fill_ring(0, _number(&"radius"))
	_sketch.add_length_handle(_node, &"radius", Vector3.RIGHT)


func _draw_box() -> void:
	var extents := _vector(&"half_extents")
	_sketch.add_box(AABB(-extents, 2 * extents))
	_sketch.add_extents_handles(_node, ALL_AXES)


func _draw_link() -> void:
	_sketch.color = MINT
	var to_frame := _sketch.frame.affine_inverse() * _transform_of(_node)
	var end := to_frame * _vector(&"end_position")
	for centre: Vector3 in [Vector3.ZERO, end]:
		_sketch.add_circle(_number(&"radius"), centre)
		_sketch.fill_ring(0, _number(&"radius"), 0, TAU, centre)
	var path := _path_of_link(end)
	var is_dashed: bool = _node.get(&"path") == ThrongLink3D.PATH_PORTAL
	for i in range(0, path.size() - 1, 2 if is_dashed else 1):
		_sketch.add_line(path[i], path[i + 1])
	var head := 0.4 * _metre
	_sketch.add_arrow(end + end.direction_to(path[-2]) * head, end, 1)
	if _node.get(&"both_ways"):
		_sketch.add_arrow(path[1].normalized() * head, Vector3.ZERO, 1)
	var is_2d := _sketch.is_2d
	_sketch.add_free_handle(_node, &"end_position", end, Handle.Motion.SURFACE, func(to: Vector3, step: float) -> Variant:
		return Sketch.to_native(to_frame.affine_inverse() * _snap_on_ground(to, step), is_2d))
	_sketch.add_length_handle(_node, &"radius", Vector3.LEFT)
	if _node.get(&"path") == ThrongLink3D.PATH_JUMP and not is_2d:
		_sketch.add_length_handle(_node, &"arc_height", Vector3.UP, end / 2)


func _path_of_link(end: Vector3) -> PackedVector3Array:
	var kind: int = _node.get(&"path")
	if kind == ThrongLink3D.PATH_LADDER and not is_zero_approx(end.y):
		return [Vector3.ZERO, end * (Vector3.UP if end.y > 0 else Vector3(1, 0, 1)), end]
	const SEGMENTS := 23
	var height := _number(&"arc_height") if kind == ThrongLink3D.PATH_JUMP and not _sketch.is_2d else 0.0
	var path := PackedVector3Array()
	for i in SEGMENTS + 1:
		var share := float(i) / SEGMENTS
		path.append(end * share + Vector3.UP * 4 * height * share * (1 - share))
	return path


func _draw_turret(is_selected: bool) -> void:
	_ride_on(&"carrier")
	_sketch.color = YELLOW
	_sketch.add_circle(0.3 * _metre)
	if not is_selected:
		return
	var weapon: ThrongWeapon = _node.get(&"weapon")
	var reach := weapon.range if weapon else ThrongWeapon.new().range * _metre
	_sketch.add_circle(reach)
	_sketch.add_label(Vector3.RIGHT * reach, "Range" if weapon else "Range of the default weapon")
	if weapon:
		_sketch.add_length_handle(weapon, &"range", Vector3.RIGHT)


func _draw_recycler() -> void:
	var player := _find_player()
	_sketch.frame = _facing_frame_of(player) if player else _sketch.frame
	# A radius that is out of order counts as the one before it.
	var radius := 0.0
	for zone: Array in [[&"combat_radius", GREEN], [&"support_radius", BLUE], [&"recycle_radius", ORANGE]]:
		var property: StringName = zone[0]
		radius = maxf(radius, _number(property))
		_sketch.color = zone[1]
		_sketch.add_circle(radius)
		_sketch.add_label(Vector3.FORWARD * radius, property.get_slice("_", 0).capitalize())
		_sketch.add_length_handle(_node, property, Vector3.FORWARD)
	var near := maxf(_number(&"front_distance_min"), _number(&"combat_radius"))
	var far := maxf(_number(&"front_distance_max"), near)
	_draw_placement_arc(near, far, deg_to_rad(_number(&"front_arc_deg")) / 2)
	_sketch.color = CYAN
	_sketch.add_arrow(Vector3.ZERO, Vector3.BACK * near, 0.08)
	_sketch.add_label(Vector3.BACK * near / 2, "Forward" if _node.get(&"use_facing") else "Forward (in play, the way it moves)")


func _draw_placement_arc(near: float, far: float, half_angle: float) -> void:
	_sketch.color = YELLOW
	_sketch.fill_ring(near, far, -half_angle, half_angle)
	_sketch.add_arc(near, -half_angle, half_angle)
	_sketch.add_arc(far, -half_angle, half_angle)
	_sketch.add_label(Sketch.direction_of(-half_angle / 2) * (near + far) / 2, "Placement")
	_sketch.add_length_handle(_node, &"front_distance_min", Vector3.BACK)
	_sketch.add_length_handle(_node, &"front_distance_max", Sketch.direction_of(half_angle / 2))
	for yaw: float in [-half_angle, half_angle]:
		var edge := Sketch.direction_of(yaw)
		_sketch.add_line(edge * near, edge * far)
		_sketch.add_free_handle(_node, &"front_arc_deg", edge * (near + far) / 2, Handle.Motion.GROUND,
				func(to: Vector3, _step: float) -> float: return roundf(2 * rad_to_deg(absf(atan2(to.x, to.z)))))


# The nearest of the targets that the recycler takes for players, or null.
func _find_player() -> Node:
	var nearest: Node = null
	var least := INF
	var mask: int = _node.get(&"player_mask")
	for node in SceneNodes.all():
		if not (node is ThrongTarget3D or node is ThrongTarget2D) or _world_of(node) != _world_of(_node):
			continue
		var layer: int = node.get(&"layer")
		var distance := _frame_of(node).origin.distance_to(_sketch.frame.origin)
		if mask >> (layer - 1) & 1 and not node.get(&"destination") and distance < least:
			nearest = node
			least = distance
	return nearest


func _draw_world() -> void:
	var focus: Node = _node.get(&"body_focus")
	_sketch.frame = Transform3D.IDENTITY
	if focus and focus.is_inside_tree() and _node.get(&"body_count"):
		var centre := _frame_of(focus).origin
		_sketch.color = SKY
		_sketch.add_circle(_number(&"body_distance"), centre)
		_sketch.add_label(centre + Vector3.RIGHT * _number(&"body_distance"), "Physics bodies")
		_sketch.add_length_handle(_node, &"body_distance", Vector3.RIGHT, centre)
	if _node.get(&"bake_bounded"):
		_draw_bake_bounds()


func _draw_bake_bounds() -> void:
	var box := AABB(_vector(&"bake_min"), _vector(&"bake_max") - _vector(&"bake_min"))
	var is_2d := _sketch.is_2d
	_sketch.color = YELLOW
	_sketch.add_box(box)
	_sketch.add_label(box.end, "Bake bounds")
	for axis in ALL_AXES:
		if is_2d and axis == Vector3.UP:
			continue
		var index := axis.max_axis_index()
		for side: int in [-1, 1]:
			var face := box.get_center() + side * axis * box.size / 2
			_sketch.add_line_handle(_node, &"bake_max" if side > 0 else &"bake_min", face, axis, func(to: Vector3, step: float) -> Variant:
				var corner := box.end if side > 0 else box.position
				var dragged := snappedf(to[index], step)
				corner[index] = maxf(dragged, box.position[index] + step) if side > 0 else minf(dragged, box.end[index] - step)
				return Sketch.to_native(corner, is_2d))


# A node that names a target to ride on takes its own position as an offset from that.
func _ride_on(property: StringName) -> void:
	var carrier: Node = _node.get(property)
	if carrier and carrier.is_inside_tree():
		_sketch.frame.origin = _frame_of(carrier).origin + _vector(&"position")


func _number(property: StringName) -> float:
	return _node.get(property)


func _vector(property: StringName) -> Vector3:
	return Sketch.to_3d(_node.get(property))


static func _snap_on_ground(point: Vector3, step: float) -> Vector3:
	return point.snapped(Vector3(step, 0.001, step))


static func _world_of(node: Node) -> Node:
	return node.call(&"get_throng_world")


static func _transform_of(node: Node) -> Transform3D:
	if node is Node3D:
		return (node as Node3D).global_transform
	var flat := (node as Node2D).global_transform
	return Transform3D(Sketch.to_3d(flat.x), Vector3.UP, Sketch.to_3d(flat.y), Sketch.to_3d(flat.origin))


# A node's position and yaw, which are all that the simulation takes from its transform.
static func _frame_of(node: Node) -> Transform3D:
	var transform := _transform_of(node)
	return Transform3D(Basis(Vector3.UP, -atan2(transform.basis.x.z, transform.basis.x.x)), transform.origin)


static func _facing_frame_of(target: Node) -> Transform3D:
	var offset: float = target.get(&"facing_offset_deg")
	return _frame_of(target).rotated_local(Vector3.UP, deg_to_rad(offset))
