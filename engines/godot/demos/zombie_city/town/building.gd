@tool
class_name Building
extends StaticBody3D
## A closed building, made of boxes. Its origin is its corner with the least X and Z.
##
## Nothing in the town knows of Throng. The world finds these static bodies by itself, and bakes them.

## The width of wall that has one window, and the height of one floor, in metres.
const BAY := 3.0
const STOREY := 3.5

const FACADE := preload("../materials/facade.tres")
const BRICK := preload("../materials/brick.tres")
const PLASTER := preload("../materials/plaster.tres")
const PAVING := preload("../materials/paving.tres")
const STONE := Color(0.62, 0.58, 0.53)
const TAR := Color(0.3, 0.3, 0.32)
const AWNINGS: Array[Color] = [Color(0.55, 0.16, 0.14), Color(0.14, 0.36, 0.34), Color(0.7, 0.52, 0.2)]

## Its bays along X, its floors, and its bays along Z.
@export var cells := Vector3i(5, 4, 5):
	set(value):
		cells = value.maxi(1)
		_rebuild()
@export var color := Color(0.55, 0.3, 0.24):
	set(value):
		color = value
		_rebuild()

var _size: Vector3:
	get:
		return Vector3(cells) * Vector3(BAY, STOREY, BAY)


func _ready() -> void:
	_rebuild()


func _rebuild() -> void:
	if not is_node_ready():
		return
	var boxes := BoxBuilder.new(self)
	boxes.draw(AABB(Vector3(-2.5, 0, -2.5), Vector3(_size.x + 5, 0.04, _size.z + 5)), PAVING, Color.WHITE)
	for side in 4:
		boxes.draw(_on_wall(side, -0.15, _length(side) + 0.15, STOREY - 0.15, 0.25, 0.15), PLASTER, STONE)
		boxes.draw(_on_wall(side, -0.3, _length(side) + 0.3, _size.y - 0.1, 0.3, 0.3), PLASTER, STONE)
		boxes.solid(_on_wall(side, 0, _length(side), _size.y, 0.9, -0.3), BRICK, color)
	_build_body(boxes)
	boxes.finish()


func _build_body(boxes: BoxBuilder) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = hash(Vector3i(position))
	boxes.solid(AABB(Vector3.ZERO, _size), FACADE, color)
	boxes.draw(AABB(Vector3(0.1, _size.y, 0.1), Vector3(_size.x - 0.2, 0.05, _size.z - 0.2)), PLASTER, TAR)
	for side in 4:
		var awning := AWNINGS[random.randi() % AWNINGS.size()]
		for bay in roundi(_length(side) / BAY):
			var middle := (bay + 0.5) * BAY
			if random.randf() < 0.5:
				boxes.draw(_on_wall(side, middle - 1.35, middle + 1.35, 2.75, 0.25, 1.1), PLASTER, awning)
			for storey in range(1, cells.y):
				boxes.draw(_on_wall(side, middle - 0.8, middle + 0.8, storey * STOREY + 0.85, 0.13, 0.18), PLASTER, STONE)
	# Sheds, vents and chimneys.
	for thing: Vector3 in [Vector3(4, 2.6, 3), Vector3(1.6, 1.1, 1.2), Vector3(1.6, 1.1, 1.2), Vector3(0.8, 2.4, 0.8)]:
		var corner := Vector3(random.randf_range(1, _size.x - thing.x - 1), _size.y, random.randf_range(1, _size.z - thing.z - 1))
		boxes.draw(AABB(corner, thing), BRICK if thing.y > 2 else PLASTER, color if thing.y > 2 else STONE)


# The sides are those at the least Z, the greatest Z, the least X and the greatest X.
func _length(side: int) -> float:
	return _size.x if side < 2 else _size.z


# A box against a side, between two distances along it. It juts out by `depth`, or goes in when that is negative.
func _on_wall(side: int, from: float, to: float, bottom: float, height: float, depth: float) -> AABB:
	var face := 0.0 if side % 2 == 0 else _length(3 - side)
	var outward := -depth if side % 2 == 0 else depth
	if side < 2:
		return AABB(Vector3(from, bottom, face), Vector3(to - from, height, outward)).abs()
	return AABB(Vector3(face, bottom, from), Vector3(outward, height, to - from)).abs()
