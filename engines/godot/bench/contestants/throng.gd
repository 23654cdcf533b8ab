extends "../contestant.gd"
## Throng with its defaults. Like the others, it draws nothing.

var world := ThrongWorld3D.new()
var drawer := ThrongDrawer3D.new()

var _target := ThrongTarget3D.new()


func _init() -> void:
	drawer.hide()


func _physics_process(_delta: float) -> void:
	_target.position = target


func start(positions: PackedVector3Array) -> void:
	world.capacity = positions.size()
	world.level_root = get_parent()
	world.add_child(drawer)
	_target.name = "Player"
	add_child(_target)
	add_child(world)
	world.spawn(ThrongArchetype.new(), positions)


func get_positions() -> PackedVector3Array:
	return world.get_positions()


func get_hash() -> String:
	return String.num_uint64(world.get_hash(), 16)
