@tool
extends RefCounted
## The outlines, fills, labels and handles of one node's gizmo, for either editor to draw.
##
## Points are in [member frame], with Y up. The ground of a 2D node is the XZ plane, and it has nothing above that.

const Handle := preload("handle.gd")

const SEGMENTS_PER_TURN := 64
const FILL_OPACITY := 0.2

## Where it stands in the world. As in the simulation, it is upright and has no scale.
var frame := Transform3D.IDENTITY
var is_2d: bool
## The colour of whatever is added next.
var color := Color.WHITE
## Pairs of points, by colour.
var lines: Dictionary[Color, PackedVector3Array] = {}
## Corners in threes, and a colour for each corner.
var triangles := PackedVector3Array()
var triangle_colors := PackedColorArray()
## As the labels of [method ThrongWorld3D.get_overlays], with positions in global space.
var labels: Array[Dictionary] = []
var handles: Array[Handle] = []


func _init(flat: bool) -> void:
	is_2d = flat


## A Vector3 as it is, or a Vector2 laid on the ground.
static func to_3d(vector: Variant) -> Vector3:
	if vector is Vector3:
		return vector
	var flat: Vector2 = vector
	return Vector3(flat.x, 0, flat.y)


## The unit vector of a yaw, which is 0 along +Z and a quarter turn along +X.
static func direction_of(yaw: float) -> Vector3:
	return Vector3(sin(yaw), 0, cos(yaw))


## The reverse of [method to_3d]. It is static so that a handle that calls it does not keep its sketch alive.
static func to_native(point: Vector3, flat: bool) -> Variant:
	if flat:
		return Vector2(point.x, point.z)
	return point


func add_line(from: Vector3, to: Vector3) -> void:
	if not lines.has(color):
		lines[color] = PackedVector3Array()
	lines[color].append_array([from, to])


## Adds a line with a head, whose size is a share of its length.
func add_arrow(from: Vector3, to: Vector3, head := 0.15) -> void:
	add_line(from, to)
	var back := (from - to) * head
	var aside := back.cross(Vector3.RIGHT if back.cross(Vector3.UP).is_zero_approx() else Vector3.UP)
	aside = aside.normalized() * back.length() / 2
	add_line(to, to + back + aside)
	add_line(to, to + back - aside)


## Adds an arc round the Y axis of a transform, from one yaw to a greater.
func add_arc(radius: float, from: float, to: float, place := Transform3D.IDENTITY) -> void:
	var count := _count_segments(to - from)
	for i in count:
		add_line(place * (radius * direction_of(lerpf(from, to, float(i) / count))),
				place * (radius * direction_of(lerpf(from, to, float(i + 1) / count))))


func add_circle(radius: float, centre := Vector3.ZERO) -> void:
	add_arc(radius, 0, TAU, Transform3D(Basis.IDENTITY, centre))


func add_sphere(radius: float) -> void:
	add_circle(radius)
	if not is_2d:
		add_arc(radius, 0, TAU, Transform3D(Basis(Vector3.RIGHT, PI / 2)))
		add_arc(radius, 0, TAU, Transform3D(Basis(Vector3.BACK, PI / 2)))


## Adds an upright cylinder between two heights. With a core, it is a box of those half extents, rounded by the radius.
func add_cylinder(radius: float, bottom: float, top: float, core := Vector2.ZERO) -> void:
	var corners: Array[Vector3] = []
	for signs: Vector2 in [Vector2(1, 1), Vector2(1, -1), Vector2(-1, -1), Vector2(-1, 1)]:
		corners.append(to_3d(core * signs))
	for i in 4:
		var side := radius * direction_of((i + 1) * PI / 2)
		for height: float in [0.0] if is_2d else [bottom, top]:
			var rise := Vector3.UP * height
			add_arc(radius, i * PI / 2, (i + 1) * PI / 2, Transform3D(Basis.IDENTITY, corners[i] + rise))
			add_line(corners[i] + side + rise, corners[(i + 1) % 4] + side + rise)
		if not is_2d:
			add_line(corners[i] + side + Vector3.UP * bottom, corners[i] + side + Vector3.UP * top)


## Adds the edges of a box, and fills its base.
func add_box(box: AABB) -> void:
	var base: Array[Vector3] = []
	for corner: Vector3 in [Vector3.ZERO, Vector3.RIGHT, Vector3(1, 0, 1), Vector3.BACK]:
		base.append(box.position + box.size * corner)
	var rise := Vector3.UP * box.size.y
	for i in 4:
		add_line(base[i], base[(i + 1) % 4])
		if rise:
			add_line(base[i], base[i] + rise)
			add_line(base[i] + rise, base[(i + 1) % 4] + rise)
	_fill_quad(base[0], base[1], base[2], base[3])


## Fills the ground between two radii, from one yaw to a greater.
func fill_ring(inner: float, outer: float, from := 0.0, to := TAU, centre := Vector3.ZERO) -> void:
	var count := _count_segments(to - from)
	for i in count:
		var first := direction_of(lerpf(from, to, float(i) / count))
		var second := direction_of(lerpf(from, to, float(i + 1) / count))
		_fill_quad(centre + first * inner, centre + first * outer, centre + second * outer, centre + second * inner)


func add_label(at: Vector3, text: String) -> void:
	labels.append({"position": to_native(frame * at, is_2d), "text": text, "color": color})


## Adds a handle for a property that is a distance from a point, along an axis.
func add_length_handle(object: Object, property: StringName, axis: Vector3, from := Vector3.ZERO) -> void:
	var length: float = object.get(property)
	add_line_handle(object, property, from + axis * length, axis, func(point: Vector3, step: float) -> float:
		return maxf(snappedf((point - from).dot(axis), step), 0))


## Adds a handle for [code]half_extents[/code] on both sides of the origin, along each of some axes.
func add_extents_handles(object: Object, axes: Array[Vector3]) -> void:
	var extents := to_3d(object.get(&"half_extents"))
	var flat := is_2d
	for axis in axes:
		if flat and axis == Vector3.UP:
			continue
		for side: Vector3 in [axis, -axis]:
			add_line_handle(object, &"half_extents", side * extents, side, func(point: Vector3, step: float) -> Variant:
				var resized := extents
				resized[axis.max_axis_index()] = maxf(snappedf(point.dot(side), step), step)
				return to_native(resized, flat))


## Adds a handle that slides along an axis. See [member Handle.to_value].
func add_line_handle(object: Object, property: StringName, at: Vector3, axis: Vector3, to_value: Callable) -> void:
	var handle := Handle.new(object, property, at, to_value)
	handle.motion = Handle.Motion.LINE
	handle.axis = axis
	handles.append(handle)


## Adds a handle that moves freely. See [member Handle.to_value].
func add_free_handle(object: Object, property: StringName, at: Vector3, motion: Handle.Motion, to_value: Callable) -> void:
	var handle := Handle.new(object, property, at, to_value)
	handle.motion = motion
	handles.append(handle)


func _fill_quad(a: Vector3, b: Vector3, c: Vector3, d: Vector3) -> void:
	for corner: Vector3 in [a, b, c, a, c, d]:
		triangles.append(corner)
		triangle_colors.append(Color(color, FILL_OPACITY))


static func _count_segments(angle: float) -> int:
	return maxi(ceili(angle / TAU * SEGMENTS_PER_TURN), 1)
