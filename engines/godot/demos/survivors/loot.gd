extends Node
## The gems and hearts that monsters drop.
##
## A pickup is an agent that collides with nothing, and that chases the hero only once it is within its sight distance.
## That distance is the magnet. A trigger on the hero collects it.

signal gem_collected
signal heart_collected

## The most pickups that lie on the ground. A new one takes the place of the oldest.
const MAX_PICKUPS := 1000
const GEM_CHANCE := 0.4
const HEART_CHANCE := 0.006

@export var world: ThrongWorld2D
@export var collector: ThrongTrigger2D
@export var gem: ThrongArchetype
@export var heart: ThrongArchetype

var _random := RandomNumberGenerator.new()
# Each pickup's archetype, oldest first.
var _pickups: Dictionary[int, ThrongArchetype] = {}


func _ready() -> void:
	_random.seed = 1
	world.agent_killed.connect(_drop)
	collector.agent_entered.connect(_collect)


func count() -> int:
	return _pickups.size()


func _drop(_agent: int, position: Vector2, _archetype: ThrongArchetype, _killer: Variant) -> void:
	var luck := _random.randf()
	var ground: Variant = world.get_nearest_point(position, 32) if luck < GEM_CHANCE else null
	if ground == null: # Bats die over water too.
		return
	for oldest in _pickups:
		if _pickups.size() >= MAX_PICKUPS:
			_remove(oldest)
		break
	var kind := heart if luck < HEART_CHANCE else gem
	_pickups[world.spawn(kind, [ground])[0]] = kind


func _collect(agent: int) -> void:
	if agent in _pickups:
		(heart_collected if _pickups[agent] == heart else gem_collected).emit()
		_remove(agent)


func _remove(agent: int) -> void:
	world.despawn(agent)
	_pickups.erase(agent)
