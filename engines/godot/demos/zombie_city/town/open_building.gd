@tool
class_name OpenBuilding
extends Building
## A building that can be entered: a door in three of its sides, and stairs along the fourth that lead up to the roof.
##
## It needs at least 5 by 4 bays. The bake finds each of its floors, so the horde takes the stairs with no links.

const WALL := 0.3
const SLAB := 0.25
## Where a flight of stairs lies, in X and Z. It rises along X.
const FLIGHT := Rect2(3.0, WALL, 7.0, 2.7)
const STEPS := 18
const BOARDS := Color(0.5, 0.38, 0.27)
const PAINT := Color(0.72, 0.7, 0.6)


func _build_body(boxes: BoxBuilder) -> void:
	boxes.draw(AABB(Vector3.ZERO, Vector3(_size.x, 0.05, _size.z)), PAVING, BOARDS.lightened(0.4))
	for storey in cells.y:
		var level := storey * STOREY
		for side in 4:
			_build_wall(boxes, side, storey)
		_build_stairs(boxes, level)
		_build_floor(boxes, level + STOREY, TAR if storey == cells.y - 1 else BOARDS)
		_furnish(boxes, level)


func _build_wall(boxes: BoxBuilder, side: int, storey: int) -> void:
	var bays := roundi(_length(side) / BAY)
	var level := storey * STOREY
	for bay in bays:
		var is_door := storey == 0 and side > 0 and bay == bays - 2
		var pier := 0.3 if is_door else 0.75
		var start := bay * BAY
		boxes.solid(_on_wall(side, start, start + pier, level, STOREY, -WALL), BRICK, color)
		boxes.solid(_on_wall(side, start + BAY - pier, start + BAY, level, STOREY, -WALL), BRICK, color)
		boxes.solid(_on_wall(side, start + pier, start + BAY - pier, level + 2.8, STOREY - 2.8, -WALL), BRICK, color)
		boxes.draw(_on_wall(side, start + pier - 0.15, start + BAY - pier + 0.15, level + 2.8, 0.25, 0.06), PLASTER, STONE)
		if not is_door:
			boxes.solid(_on_wall(side, start + pier, start + BAY - pier, level, 1.0, -WALL), BRICK, color)
			boxes.draw(_on_wall(side, start + pier - 0.1, start + BAY - pier + 0.1, level + 0.9, 0.13, 0.18), PLASTER, STONE)
			boxes.draw(_on_wall(side, start + 1.46, start + 1.54, level + 1.0, 1.8, -0.08), PLASTER, TAR)


# The steps are only seen. What is walked on is a ramp, which suits a CharacterBody3D.
func _build_stairs(boxes: BoxBuilder, level: float) -> void:
	var step := Vector3(FLIGHT.size.x / STEPS, STOREY / STEPS, 0)
	var foot := Vector3(FLIGHT.position.x, level, FLIGHT.position.y)
	for i in STEPS:
		boxes.draw(AABB(foot + step * i + Vector3(0, -0.25, 0), step + Vector3(0, 0.2, FLIGHT.size.y)), PLASTER, STONE)
	var run := step * STEPS
	var turn := Basis(Vector3.BACK, atan2(run.y, run.x))
	var ramp := Vector3(run.length(), 0.2, FLIGHT.size.y)
	var middle := foot + (run + Vector3(0, 0, ramp.z) - turn.y * ramp.y) / 2.0
	boxes.block(AABB(middle - ramp / 2.0, ramp), turn)


# A floor, with a well for the stairs below it and a low wall along that.
func _build_floor(boxes: BoxBuilder, level: float, paint: Color) -> void:
	var inside := Rect2(0, 0, _size.x, _size.z).grow(-WALL)
	for part: Rect2 in [
		inside.grow_side(SIDE_TOP, -FLIGHT.size.y),
		Rect2(inside.position, Vector2(FLIGHT.position.x - WALL, FLIGHT.size.y)),
		Rect2(FLIGHT.end.x, WALL, inside.end.x - FLIGHT.end.x, FLIGHT.size.y),
	]:
		boxes.solid(AABB(Vector3(part.position.x, level - SLAB, part.position.y), Vector3(part.size.x, SLAB, part.size.y)), PLASTER, paint)
	boxes.solid(AABB(Vector3(FLIGHT.position.x, level, FLIGHT.end.y), Vector3(FLIGHT.size.x, 0.9, 0.15)), PLASTER, PAINT)


func _furnish(boxes: BoxBuilder, level: float) -> void:
	var middle := Vector3(_size.x / 2.0, level, _size.z / 2.0 + 1.5)
	for side: float in [-1.0, 1.0]:
		boxes.solid(AABB(middle + Vector3(3.0 * side - 0.25, 0, -0.25), Vector3(0.5, STOREY - SLAB, 0.5)), PLASTER, PAINT)
	boxes.solid(AABB(Vector3(1.5, level, _size.z - 1.3), Vector3(4.0, 0.95, 1.0)), PLASTER, BOARDS)
	boxes.solid(AABB(Vector3(_size.x - 1.0, level, 0.5), Vector3(0.7, 2.2, 2.0)), PLASTER, AWNINGS[1])
	var lamp := OmniLight3D.new()
	lamp.position = middle + Vector3.UP * 2.4
	lamp.light_color = Color(1.0, 0.72, 0.4)
	lamp.light_energy = 6.0
	lamp.omni_range = 11.0
	boxes.attach(lamp)
