class_name Army
extends Node3D
## One side of the battle. Its children are its regiments.

const CLOTH := preload("../common/materials/cloth.tres")

@export var world: ThrongWorld3D
@export var enemy: Army
## Its agents' layer, which is how the enemy's soldiers tell them from friends.
@export_range(1, 32) var layer := 1
@export var color := Color.WHITE

## The regiment of each soldier who is alive.
var regiment_of: Dictionary[int, Regiment] = {}


func _ready() -> void:
	world.agent_died.connect(_on_agent_died)
	await world.baked
	var enlisted: Dictionary[ThrongArchetype, ThrongArchetype] = {}
	for regiment: Regiment in get_children():
		if regiment.archetype not in enlisted:
			enlisted[regiment.archetype] = _enlist(regiment)
		regiment.muster(world, enlisted[regiment.archetype])
		for soldier in regiment.soldiers:
			regiment_of[soldier] = regiment


## The regiments that have soldiers left.
func get_regiments() -> Array[Regiment]:
	var regiments: Array[Regiment] = []
	regiments.assign(get_children().filter(func(regiment: Regiment) -> bool: return not regiment.soldiers.is_empty()))
	return regiments


# A copy of a regiment's archetype that is on this side, and wears its colour.
func _enlist(regiment: Regiment) -> ThrongArchetype:
	var archetype: ThrongArchetype = regiment.archetype.duplicate(true)
	archetype.resource_name = "%s %s" % [name, regiment.archetype.resource_name]
	archetype.layer = layer
	archetype.attack.hostile_mask = 1 << (enemy.layer - 1)
	var look := ThrongCharacterBaker.new().bake(regiment.model)
	look.tinted_materials = [look.materials.find(CLOTH)]
	look.tints = [color.darkened(0.15), color, color.lightened(0.08)]
	archetype.look = look
	return archetype


func _on_agent_died(agent: int) -> void:
	if agent in regiment_of:
		regiment_of[agent].soldiers.erase(agent)
		regiment_of.erase(agent)
