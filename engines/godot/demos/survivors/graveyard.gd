extends Node2D
## Lays out the level on its tile map layers: an island in a moat, four bridges, and the woods and lakes beyond.
##
## Throng takes the walls and the water from the tiles' own collision polygons. Places are in tiles from the middle.

const HALF_SIZE := 88
const MOAT := Vector2(19, 12)
const BRIDGE_HALF_WIDTH := 2
const BRAZIERS: Array[Vector2i] = [
	Vector2i(-16, -4), Vector2i(15, 3), Vector2i(3, -9), Vector2i(-4, 8), Vector2i(-24, 3), Vector2i(23, -4)
]

## The rows of the atlas. In those of the road and the water, a tile's column has a bit for each corner that is covered.
enum { GRASS_ROW, ROAD_ROW, WATER_ROW, THING_ROW, CROWN_ROW }
enum Thing { WALL_TOP, WALL_FACE, HEADSTONE, CROSS, ROCK, PLANKS_ACROSS, PLANKS_DOWN, TRUNK, BRAZIER }
const CORNERS: Array[Vector2i] = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)]

@export var firelight: PackedScene

var _random := RandomNumberGenerator.new()
var _noise := FastNoiseLite.new()

@onready var _grass: TileMapLayer = $Grass
@onready var _roads: TileMapLayer = $Roads
@onready var _water: TileMapLayer = $Water
@onready var _things: TileMapLayer = $Things
@onready var _crowns: TileMapLayer = $Crowns


func _ready() -> void:
	_random.seed = 1
	_noise.frequency = 0.035
	_noise.fractal_octaves = 2
	var wet := _find_corners(_is_water)
	var paved := _find_corners(_is_road)
	for y in range(-HALF_SIZE, HALF_SIZE):
		for x in range(-HALF_SIZE, HALF_SIZE):
			var cell := Vector2i(x, y)
			_lay_tile(cell, _corner_bits(wet, cell), _corner_bits(paved, cell))
	_build_ruin()
	for cell in BRAZIERS:
		_place(cell, Thing.BRAZIER)
		var light: Node2D = firelight.instantiate()
		light.position = _things.map_to_local(cell)
		add_child(light)


func _find_corners(is_covered: Callable) -> Dictionary[Vector2i, bool]:
	var found: Dictionary[Vector2i, bool] = {}
	for y in range(-HALF_SIZE, HALF_SIZE + 1):
		for x in range(-HALF_SIZE, HALF_SIZE + 1):
			if is_covered.call(Vector2(x, y)):
				found[Vector2i(x, y)] = true
	return found


func _corner_bits(covered: Dictionary[Vector2i, bool], cell: Vector2i) -> int:
	var bits := 0
	for i in CORNERS.size():
		bits |= int(cell + CORNERS[i] in covered) << i
	return bits


# How far a point lies outside the moat's middle line. It is negative on the island.
func _beyond_moat(at: Vector2) -> float:
	return at.length() * (1.0 - 1.0 / maxf((at / MOAT).length(), 0.001)) + 1.5 * _noise.get_noise_2dv(3.0 * at)


func _is_water(at: Vector2) -> bool:
	var is_sea := maxf(absf(at.x), absf(at.y)) > HALF_SIZE - 4 + 2.0 * _noise.get_noise_2dv(2.0 * at)
	var is_lake := _noise.get_noise_2dv(at) > 0.48 and _beyond_moat(at) > 10 and minf(absf(at.x), absf(at.y)) > 5
	return is_sea or is_lake or absf(_beyond_moat(at)) < 1.5


func _is_road(at: Vector2) -> bool:
	return minf(absf(at.x), absf(at.y)) < 1.5 or at.length() < 4.5


func _lay_tile(cell: Vector2i, water: int, road: int) -> void:
	var middle := Vector2(cell) + Vector2(0.5, 0.5)
	var from_road := minf(absf(middle.x), absf(middle.y))
	_grass.set_cell(cell, 0, Vector2i(_random.randi_range(0, 15 if _random.randf() < 0.3 else 11), GRASS_ROW))
	if road:
		_roads.set_cell(cell, 0, Vector2i(road, ROAD_ROW))
	if water and from_road < BRIDGE_HALF_WIDTH and _beyond_moat(middle) < 5:
		_place(cell, Thing.PLANKS_ACROSS if absf(middle.x) > absf(middle.y) else Thing.PLANKS_DOWN)
	elif water:
		var ripples := water == 15 and _random.randf() < 0.2
		_water.set_cell(cell, 0, Vector2i(0 if ripples else water, WATER_ROW))
	elif from_road > 3 and cell.x % 3 == 0 and cell.y % 3 == 0:
		_scatter(cell, _beyond_moat(middle))


# Things stand three tiles apart, which leaves room for an ogre between any two.
func _scatter(cell: Vector2i, beyond_moat: float) -> void:
	var luck := _random.randf()
	if beyond_moat < -2 and absi(cell.x) > 7:
		_place(cell, Thing.HEADSTONE if luck < 0.6 else Thing.CROSS)
	elif beyond_moat > 4 and luck < 0.12 - 0.6 * _noise.get_noise_2dv(cell):
		_place(cell, Thing.TRUNK)
		_crowns.set_cell(cell + Vector2i.UP, 0, Vector2i(3 if _random.randf() < 0.35 else 0, CROWN_ROW))
	elif beyond_moat > 4 and luck > 0.93:
		_place(cell, Thing.ROCK)


# The four corners of a chapel stand round the middle of the island.
func _build_ruin() -> void:
	var walls: Array[Vector2i] = []
	for cell: Vector2i in [Vector2i(4, 5), Vector2i(5, 5), Vector2i(6, 5), Vector2i(6, 4), Vector2i(6, 3)]:
		walls.append_array([cell, Vector2i(-1 - cell.x, cell.y), Vector2i(cell.x, -1 - cell.y), -Vector2i.ONE - cell])
	for cell in walls:
		_place(cell, Thing.WALL_TOP if cell + Vector2i.DOWN in walls else Thing.WALL_FACE)


func _place(cell: Vector2i, thing: Thing) -> void:
	_things.set_cell(cell, 0, Vector2i(thing, THING_ROW))
