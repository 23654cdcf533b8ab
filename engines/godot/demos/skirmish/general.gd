extends Timer
## The enemy's mind. At each timeout it marches every regiment at the nearest of the player's.
##
## It needs no more than that, since soldiers on the march break off to fight whoever they meet.

## How far a regiment's quarry may move, in metres, before the regiment gets a new order.
const SLACK := 10.0
## How far outside its soldiers' aggro radius a regiment breaks ranks, in metres.
const CHARGE := 12.0

@export var army: Army

var _seconds := 0.0
var _goals: Dictionary[Regiment, Vector3] = {}


func _on_timeout() -> void:
	_seconds += wait_time
	for regiment in army.get_regiments():
		if _seconds >= regiment.delay and army.enemy.regiment_of:
			_direct(regiment)


func _direct(regiment: Regiment) -> void:
	var world := army.world
	var here := Regiment.middle_of(world, regiment.soldiers)
	var nearest := world.find_nearest(here, 300.0, 1, {"mask": 1 << (army.enemy.layer - 1)})
	var goal := world.get_agent_position(nearest[0])
	# A formation halts once its front fights, so the last stretch is a charge, which brings the rear ranks up.
	if here.distance_to(goal) < regiment.archetype.attack.aggro_radius + CHARGE:
		_goals.erase(regiment)
		world.order_move(regiment.soldiers, goal)
	elif regiment not in _goals or _goals[regiment].distance_to(goal) > SLACK:
		_goals[regiment] = goal
		world.order_move(regiment.soldiers, goal,
			{"formation_shape": "box", "formation_columns": regiment.columns, "formation_spacing": regiment.spacing})
