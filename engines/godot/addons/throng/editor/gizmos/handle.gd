@tool
extends RefCounted
## A point of a gizmo that changes a property as it is dragged. Its points are in the frame of its sketch.

enum Motion {
	LINE, ## Along [member axis].
	GROUND, ## In the level plane that it lies in.
	SURFACE, ## Over the level's colliders, and otherwise as [constant GROUND].
}

var object: Object
var property: StringName
var position: Vector3
var motion := Motion.GROUND
var axis := Vector3.RIGHT
## Takes the point that it has been dragged to and the step to snap to, and returns the property's value.
var to_value: Callable


func _init(edited: Object, edited_property: StringName, at: Vector3, converter: Callable) -> void:
	object = edited
	property = edited_property
	position = at
	to_value = converter


func get_title() -> String:
	return property.capitalize()


## Where it goes when the pointer is on a ray, or null when the ray misses its plane.
func meet_ray(from: Vector3, direction: Vector3) -> Variant:
	if motion != Motion.LINE:
		return Plane(Vector3.UP, position).intersects_ray(from, direction)
	# The nearest point of its line to the ray lies in the plane that holds the ray and their common perpendicular.
	var normal := direction.cross(axis.cross(direction))
	if normal.is_zero_approx():
		return null
	return position + axis * normal.dot(from - position) / normal.dot(axis)
