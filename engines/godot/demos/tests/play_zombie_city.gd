extends "play.gd"
## Plays the zombie city through its input actions: it shoves a bin, holds the square, boards itself into the station,
## and fights on the roof.

const SQUARE_SECONDS := 13.0
const PICTURE_SECONDS := 34.0
## On the roof, the player aims at the street, the wall and the stairs in turn, and then lets the horde come up.
const STREET_SECONDS := 50.0
const WALL_SECONDS := 70.0
const CEASEFIRE_SECONDS := 95.0
const WALL_Z := -21.0
const STREET := Vector3(-6, 2, -14)
const WALL_TOP := Vector3(-5, 6, -21.5)
## The fewest zombies that must cross the wall in a second for the queue behind it to count as moving.
const CROSSING_RATE := 5.0
## A queue begins within this many metres of the player or the station's door.
const QUEUE_REACH := 35.0
## The side of the cells on which it is traced, in metres.
const QUEUE_CELL := 1.2
const STATION_DOOR := Vector3(-21, 0, -1.5)
const STATION_ROOF := Vector3(-23, 7, -10.5)

var world: ThrongWorld3D

var _city: ZombieCity
var _player: Survivor
var _counts: Dictionary[String, int] = {"broken": 0, "recycled": 0, "blasted": 0, "most": 0, "on the roof": 0}
# The agents that have been seen beyond the wall, and whether each has been seen inside it since.
var _has_crossed: Dictionary[int, bool] = {}
# How many had crossed at the end of each second.
var _crossings: Array[int] = []
var _queue: Dictionary[Vector2i, bool] = {}
var _queue_step := -1


func _scene_path() -> String:
	return "res://zombie_city/zombie_city.tscn"


# Zombies wait their turn behind the wall while others cross it, round the player, and at the station's doors.
func _may_be_still(agent: int) -> bool:
	var place := world.get_agent_position(agent)
	if place.z < WALL_Z:
		var before := _crossings[maxi(_crossings.size() - 1 - int(STILL_SECONDS), 0)]
		return _crossings[-1] - before >= CROSSING_RATE * STILL_SECONDS
	if _queue_step != world.get_step_count():
		_find_queue()
	return _cell_of(place) in _queue


func _cell_of(place: Vector3) -> Vector2i:
	return Vector2i((Vector2(place.x, place.z) / QUEUE_CELL).floor())


# Finds the cells of the crowd near the player or the station, and of all that stands behind it with no gap.
func _find_queue() -> void:
	_queue_step = world.get_step_count()
	_queue.clear()
	var occupied: Dictionary[Vector2i, bool] = {}
	var pending: Array[Vector2i] = []
	for place in world.get_positions():
		occupied[_cell_of(place)] = true
		for centre: Vector3 in [_player.position, STATION_DOOR]:
			if Vector2(place.x - centre.x, place.z - centre.z).length() < QUEUE_REACH:
				pending.append(_cell_of(place))
	while pending:
		var cell: Vector2i = pending.pop_back()
		if occupied.erase(cell):
			_queue[cell] = true
			pending.append_array([cell + Vector2i.LEFT, cell + Vector2i.RIGHT, cell + Vector2i.UP, cell + Vector2i.DOWN])


func _play() -> void:
	_city = current_scene
	world = _city.world
	_player = _city.player
	world.agent_recycled.connect(func(_agent: int) -> void: _counts["recycled"] += 1)
	_watch_barricades(_city.get_node(^"Town/Barricades").get_children())
	world.stepped.connect(_count_zombies)

	var bin: RigidBody3D = _city.get_node(^"Town/Bins/Bin4")
	var start := bin.position
	await _run_to(start, 4.0)
	await _run_to(start + Vector3(-3, 0, -1), 6.0)
	expect("Metres that the player shoved a bin", bin.position.distance_to(start), 1.0)
	var bins: Dictionary[Node3D, Vector3] = {}
	for other: Node3D in get_nodes_in_group(&"bins"):
		bins[other] = other.position

	await _run_to(Vector3(-3, 0, -3), 10.0)
	await _fight(SQUARE_SECONDS)
	await _run_to(STATION_DOOR + Vector3(-1.8, 0, 0), 30.0)
	_look_at(STATION_DOOR)
	await _tap(&"build")
	var built := _city.find_children("Barricade*", "", false, false)
	expect("Barricades built", built.size(), 1)
	_watch_barricades(built)
	await _run_to(STATION_ROOF, 45.0)
	expect("The player's height on the roof", _player.position.y, 6.9, 7.1)
	if wants_picture():
		await wait_until(PICTURE_SECONDS)
		_look_at(Vector3(-8, 3, WALL_Z - 4.0))
		await wait_until(now() + 0.2)
		await save_picture()
		return
	await _fight(STREET_SECONDS, STREET)
	await _fight(WALL_SECONDS, WALL_TOP)
	await _fight(CEASEFIRE_SECONDS)
	await wait_until(SECONDS)

	var shoved := bins.keys().filter(func(other: Node3D) -> bool: return other.position.distance_to(bins[other]) > 1.0)
	expect("Bins that the crowd shoved", shoved.size(), 3)
	expect("Most zombies at once", _counts["most"], 5000, 5000)
	expect("Zombies at the end", world.get_agent_count(), 4900)
	expect("Zombies that crossed the wall", _crossings[-1], 500)
	expect("Most zombies on the roof", _counts["on the roof"], 10)
	expect("Barricades broken", _counts["broken"], 3)
	expect("Zombies recycled", _counts["recycled"], 50)
	expect("Kills with grenades", _counts["blasted"], 20)
	expect("Kills with the rifle", _city.kills - _counts["blasted"], 100)


func _watch_barricades(barricades: Array[Node]) -> void:
	for barricade: Barricade in barricades:
		barricade.broken.connect(func() -> void: _counts["broken"] += 1)


func _count_zombies() -> void:
	for death in world.get_events("deaths"):
		_counts["blasted"] += int(death.tag == Grenade.TAG)
	_counts["most"] = maxi(_counts["most"], world.get_agent_count())
	if world.get_step_count() % 60:
		return
	var agents := world.get_agents()
	var places := world.get_positions()
	var on_roof := 0
	for i in agents.size():
		if places[i].z < WALL_Z:
			_has_crossed[agents[i]] = false
		elif agents[i] in _has_crossed and places[i].y < 1.0:
			_has_crossed[agents[i]] = true
		on_roof += int(places[i].y > 6.5 and places[i].z > WALL_Z + 5.0)
	_crossings.append(_has_crossed.values().count(true))
	_counts["on the roof"] = maxi(_counts["on the roof"], on_roof)


func _look_at(point: Vector3) -> void:
	var wanted := Basis.looking_at(point - _player.position - Vector3.UP * 2.0).get_euler()
	var present := _player.camera.global_rotation
	_player.turn(Vector2(angle_difference(_player.rotation.y, wanted.y), wanted.x - present.x))


func _tap(action: StringName) -> void:
	Input.action_press(action)
	await wait_until(now() + 0.05)
	Input.action_release(action)


# Follows the horde's own route to a point, until it is there or the time has come.
func _run_to(goal: Vector3, until: float) -> void:
	Input.action_press(&"move_up")
	for corner in world.find_route(_player.position, goal, 0.5):
		while Vector2(corner.x - _player.position.x, corner.z - _player.position.z).length() > 0.2 and now() < until:
			_look_at(corner + Vector3.UP * 2.0)
			await physics_frame
	Input.action_release(&"move_up")


# Shoots at a point, or else at the nearest zombie on its own level, and throws a grenade now and then.
func _fight(until: float, point := Vector3.INF) -> void:
	Input.action_press(&"fire")
	var next_grenade := now() + 5.0
	while now() < until:
		var nearest := world.find_nearest(_player.position + Vector3.UP * 4.0, 80.0)
		if point.is_finite():
			_look_at(point)
		elif nearest:
			_look_at(world.get_agent_position(nearest[0]) + Vector3.UP * 1.2)
		if now() > next_grenade:
			next_grenade += 5.0
			await _tap(&"throw")
		await wait_until(now() + 0.1)
	Input.action_release(&"fire")
