extends "play.gd"
## Plays the zombie city through its input actions: it shoves a bin, holds the square, boards itself into the station,
## and fights on the roof.

const PICTURE_SECONDS := 20.0
const WALL_Z := -21.0
const STATION_DOOR := Vector3(-21, 0, -1.5)
const STATION_ROOF := Vector3(-23, 7, -10.5)

var world: ThrongWorld3D

var _city: ZombieCity
var _player: Survivor
var _counts: Dictionary[String, int] = {"broken": 0, "recycled": 0, "blasted": 0, "most": 0, "on the roof": 0}
# The agents that have been seen beyond the wall, and whether each has been seen inside it since.
var _has_crossed: Dictionary[int, bool] = {}


func _scene_path() -> String:
	return "res://zombie_city/zombie_city.tscn"


# Zombies wait their turn at the wall, and round the player or the building that the player is in.
func _may_be_still(agent: int) -> bool:
	var place := world.get_agent_position(agent)
	var is_near_player := Vector2(place.x, place.z).distance_to(Vector2(_player.position.x, _player.position.z)) < 35.0
	return is_near_player or (place.z < WALL_Z and place.z > WALL_Z - 20.0)


func _play() -> void:
	_city = current_scene
	world = _city.world
	_player = _city.player
	world.agent_recycled.connect(func(_agent: int) -> void: _counts["recycled"] += 1)
	for barricade: Barricade in _city.get_node(^"Town/Barricades").get_children():
		barricade.broken.connect(func() -> void: _counts["broken"] += 1)
	world.stepped.connect(_take_census)

	var bin: RigidBody3D = _city.get_node(^"Town/Bins/Bin4")
	var start := bin.position
	await _run_to(start, 4.0)
	await _run_to(start + Vector3(-3, 0, -1), 6.0)
	expect("Metres that the player shoved a bin", bin.position.distance_to(start), 1.0)
	var bins: Dictionary[Node3D, Vector3] = {}
	for other: Node3D in get_nodes_in_group(&"bins"):
		bins[other] = other.position

	await _run_to(Vector3(-3, 0, -3), 10.0)
	await _fight(PICTURE_SECONDS)
	if wants_picture():
		await save_picture()
		return
	await _run_to(STATION_DOOR + Vector3(-1.8, 0, 0), 30.0)
	_look_at(STATION_DOOR)
	await _tap(&"build")
	expect("Barricades built", _city.find_children("Barricade*", "", false, false).size(), 1)
	await _run_to(STATION_ROOF, 45.0)
	expect("The player's height on the roof", _player.position.y, 6.9, 7.1)
	await _fight(SECONDS)

	var shoved := bins.keys().filter(func(other: Node3D) -> bool: return other.position.distance_to(bins[other]) > 1.0)
	expect("Bins that the crowd shoved", shoved.size(), 3)
	expect("Most zombies at once", _counts["most"], 5000, 5000)
	expect("Zombies at the end", world.get_agent_count(), 4900)
	expect("Zombies that crossed the wall", _has_crossed.values().count(true), 500)
	expect("Most zombies on the roof", _counts["on the roof"], 10)
	expect("Barricades broken", _counts["broken"], 3)
	expect("Zombies recycled", _counts["recycled"], 50)
	expect("Kills with grenades", _counts["blasted"], 20)
	expect("Kills with the rifle", _city.kills - _counts["blasted"], 100)


func _take_census() -> void:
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


# Shoots at the nearest zombie on its own level, and throws a grenade now and then.
func _fight(until: float) -> void:
	Input.action_press(&"fire")
	var next_grenade := now() + 5.0
	while now() < until:
		var nearest := world.find_nearest(_player.position + Vector3.UP * 4.0, 80.0)
		if nearest:
			_look_at(world.get_agent_position(nearest[0]) + Vector3.UP * 1.2)
		if now() > next_grenade:
			next_grenade += 5.0
			await _tap(&"throw")
		await wait_until(now() + 0.1)
	Input.action_release(&"fire")
