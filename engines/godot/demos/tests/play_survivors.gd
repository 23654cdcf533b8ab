extends "play.gd"
## Plays Survivors through its input actions: it walks round the island, and casts the nova whenever that is ready.

const Survivors := preload("../survivors/survivors.gd")

const PICTURE_SECONDS := 41.2
## The hero walks this round, over the island and out along the east bridge into the horde.
const ROUND: Array[Vector2] = [
	Vector2(0, 0), Vector2(0, -210), Vector2(0, 0), Vector2(-400, 0), Vector2(0, 0), Vector2(0, 210), Vector2(0, 0), Vector2(620, 0)
]

var world: ThrongWorld2D

var _game: Survivors
var _waypoints := 0


func _scene_path() -> String:
	return "res://survivors/survivors.tscn"


# Pickups lie where they fell, and monsters wait their turn in the thick of the horde.
func _may_be_still(agent: int) -> bool:
	if world.get_agent_archetype(agent) in [_game.loot.gem, _game.loot.heart]:
		return true
	return world.find_in_radius(world.get_agent_position(agent), 40.0, {"mask": 1}).size() > 4


func _play() -> void:
	_game = current_scene
	world = _game.world
	Input.action_press(&"jump")
	await _walk(PICTURE_SECONDS)
	if wants_picture():
		await save_picture()
		return
	await _walk(SECONDS)
	expect("The hero's health", _game.hero.target.health, 1)
	expect("Monsters at the end", world.get_agent_count() - _game.loot.count(), 19900, 20000)
	expect("Kills", _game.kills, 2000)
	expect("Level", _game.level, 8)
	expect("Waypoints reached", _waypoints, 2 * ROUND.size())


# The game pauses when the hero dies.
func _walk(until: float) -> void:
	while now() < until and not paused:
		var way := ROUND[_waypoints % ROUND.size()] - _game.hero.position
		_waypoints += int(way.length() < 20)
		way = way.normalized()
		Input.action_press(&"move_right", maxf(way.x, 0))
		Input.action_press(&"move_left", maxf(-way.x, 0))
		Input.action_press(&"move_down", maxf(way.y, 0))
		Input.action_press(&"move_up", maxf(-way.y, 0))
		await physics_frame
