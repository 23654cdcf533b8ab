extends Node2D
## Survivors: last as long as you can against 20,000 monsters. Gems raise your level, and each level improves a weapon.

const Hero := preload("hero.gd")
const Loot := preload("loot.gd")
const Spells := preload("spells.gd")

const HEART_HEALTH := 15.0
const MAX_AURA_RADIUS := 130.0

var seconds := 0.0
var kills := 0
var level := 1

var _gems := 0

@onready var world: ThrongWorld2D = $World
@onready var hero: Hero = $Hero
@onready var loot: Loot = $Loot
@onready var spells: Spells = $Spells
@onready var _aura_ring: Control = $Hero/AuraRing
@onready var _experience: ProgressBar = %Experience
@onready var _health: ProgressBar = %Health
@onready var _score: Label = %Score
@onready var _counts: Label = %Counts
@onready var _message: Label = %Message
@onready var _help: Label = %Help


func _ready() -> void:
	world.agent_died.connect(func(_agent: int) -> void: kills += 1)
	loot.gem_collected.connect(_gain_gem)
	loot.heart_collected.connect(hero.heal.bind(HEART_HEALTH))
	hero.target.died.connect(_end_game)
	_set_aura_radius(spells.aura.radius)


func _physics_process(delta: float) -> void:
	seconds += delta


func _process(delta: float) -> void:
	_experience.value = float(_gems) / _gems_for_next_level()
	_health.value = hero.target.health / Hero.MAX_HEALTH
	_score.text = "%d:%02d    Level %d    %d slain" % [seconds / 60, fmod(seconds, 60), level, kills]
	_counts.text = "%d monsters    %d pickups" % [world.get_agent_count() - loot.count(), loot.count()]
	_help.text = "WASD: move    Wheel: zoom    Space: frost nova" + (" in %d" % ceili(spells.nova_wait) if spells.nova_wait else "")
	_message.modulate.a = move_toward(_message.modulate.a, 0.0, delta)


func _gems_for_next_level() -> int:
	return 10 + 20 * level


func _gain_gem() -> void:
	_gems += 1
	if _gems >= _gems_for_next_level():
		_gems = 0
		level += 1
		_show_message("Level %d: %s" % [level, _improve_a_weapon()])


# Every improvement is an edit of a node or a resource, which applies at the next step.
func _improve_a_weapon() -> String:
	if level % 2 == 0 and spells.add_blade():
		return "another blade"
	if level % 4 == 3 and spells.aura.radius < MAX_AURA_RADIUS:
		_set_aura_radius(spells.aura.radius + 15)
		return "a wider aura"
	if level % 8 == 1:
		loot.gem.behaviour.awareness_sight_distance += 30
		return "a stronger magnet"
	spells.wand.interval = maxf(spells.wand.interval * 0.8, 0.08)
	spells.wand.weapon.blast_radius += 4
	return "fiercer fireballs"


func _set_aura_radius(radius: float) -> void:
	spells.aura.radius = radius
	_aura_ring.position = -radius * Vector2.ONE
	_aura_ring.size = 2.0 * radius * Vector2.ONE


func _show_message(text: String) -> void:
	_message.text = text
	_message.modulate.a = 2.0


func _end_game() -> void:
	_health.value = 0
	_show_message("The horde has you. Press R to try again.")
	get_tree().paused = true
