class_name Regiment
extends Marker3D
## Soldiers of one kind, who start in ranks round this node and face along its +Z.

@export var archetype: ThrongArchetype
## The animated scene that is baked into the soldiers' look.
@export var model: PackedScene
@export var count := 150
@export var columns := 15
@export_range(0.5, 5, 0.1, "suffix:m") var spacing := 1.3
## How long the enemy's general keeps it back.
@export_range(0, 120, 1, "suffix:s") var delay := 0.0

## Those who are alive.
var soldiers := PackedInt64Array()


## Spawns the soldiers, as a copy of the archetype that their army has put on its side.
func muster(world: ThrongWorld3D, enlisted: ThrongArchetype) -> void:
	var places := PackedVector3Array()
	var middle := Vector3(columns - 1, 0, ceilf(float(count) / columns) - 1) / 2.0
	for i in count:
		places.append(to_global((Vector3(i % columns, 0, floorf(float(i) / columns)) - middle) * spacing))
	soldiers = world.spawn(enlisted, places, {"yaw": global_rotation.y, "snap_distance": 6.0})
	world.order_hold(soldiers)


## The mean position of some soldiers.
static func middle_of(world: ThrongWorld3D, agents: PackedInt64Array) -> Vector3:
	var sum := Vector3.ZERO
	var places: PackedVector3Array = world.read_field(ThrongWorld3D.FIELD_POSITION, agents)
	for place in places:
		sum += place
	return sum / places.size()
