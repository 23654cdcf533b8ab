class_name ZombieCity
extends Node3D
## The rules of the zombie city: the score, healing, and what happens when the player is overrun.
##
## The horde needs no script. See the Horde branch of the scene for its world, its directors and their spawners.

## The health that the player gets back in a second.
const HEALING := 6.0

var kills := 0
var deaths := 0

@onready var world: ThrongWorld3D = %World
@onready var player: Survivor = $Player
@onready var _full_health := player.target.health
@onready var _health_bar: ProgressBar = %Health
@onready var _wounds: CanvasItem = %Wounds
@onready var _score: Label = %Score
@onready var _notice: Label = %Notice


func _ready() -> void:
	player.target.died.connect(_on_player_died)


func _physics_process(delta: float) -> void:
	if player.target.enabled:
		player.target.health = minf(player.target.health + HEALING * delta, _full_health)


func _process(_delta: float) -> void:
	_health_bar.ratio = player.target.health / _full_health
	_wounds.modulate.a = 1.0 - _health_bar.ratio
	_score.text = "%d zombies\n%d kills" % [world.get_agent_count(), kills]


func _on_world_agent_killed(_agent: int, _position: Vector3, _archetype: ThrongArchetype, killer: Variant) -> void:
	if is_same(killer, player.target):
		kills += 1


# The player starts again at the refuge that has the fewest zombies near it.
func _on_player_died() -> void:
	deaths += 1
	var fewest := world.capacity
	for refuge: Marker3D in $Refuges.get_children():
		var near := world.find_in_radius(refuge.global_position, 20.0).size()
		if near < fewest:
			fewest = near
			player.global_transform = refuge.global_transform
	player.reset_physics_interpolation()
	player.target.health = _full_health
	player.target.enabled = true
	create_tween().tween_property(_notice, ^"modulate:a", 0.0, 2.5).from(1.0)
