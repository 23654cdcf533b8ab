extends Node
## What the 3D and the 2D drawer share: a batch for each archetype of their world, which it updates in every frame.
##
## It is an internal child of its drawer. It runs after the game has moved its camera, and during a pause too.

## Asks the drawer to set up [member writer] for this frame.
signal frame_started

const Batch := preload("batch.gd")

var writer := ThrongInstanceWriter.new()

var _drawer: Node
# The batches by the instance ids of their archetypes, which they do not keep alive.
var _by_archetype: Dictionary[int, Batch] = {}


func _init(drawer: Node) -> void:
	_drawer = drawer
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = 1000
	drawer.add_child(self, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	_show_default_drawer(false)


func _exit_tree() -> void:
	_show_default_drawer(true)


func _process(_delta: float) -> void:
	var world := _drawer.get_parent()
	if not (world is ThrongWorld3D if _drawer is Node3D else world is ThrongWorld2D):
		push_error("%s must be a child of a ThrongWorld%s." % [_drawer.name, "3D" if _drawer is Node3D else "2D"])
		set_process(false)
		return
	var written: Array[Dictionary] = []
	if _drawer.call(&"is_visible_in_tree"):
		frame_started.emit()
		writer.near.clear()
		for archetype in _by_archetype:
			if _by_archetype[archetype].pool.scene:
				writer.near[archetype] = _by_archetype[archetype].near_request()
		written = writer.write(world)
	var gone := _by_archetype.duplicate()
	for instances in written:
		var archetype: Resource = instances.archetype
		if not gone.erase(archetype.get_instance_id()):
			_by_archetype[archetype.get_instance_id()] = Batch.new(_drawer)
		_by_archetype[archetype.get_instance_id()].update(instances)
	for archetype: int in gone:
		_by_archetype[archetype].release()
		_by_archetype.erase(archetype)


## The furthest that any look reaches from an agent's feet.
func reach() -> float:
	var furthest := 0.0
	for batch: Batch in _by_archetype.values():
		furthest = maxf(furthest, batch.reach)
	return furthest


func find_scene(agent: int) -> Node:
	for batch: Batch in _by_archetype.values():
		if is_instance_valid(batch.pool.nodes.get(agent)):
			return batch.pool.nodes[agent]
	return null


func find_node(archetype: Resource) -> Node:
	var batch: Batch = _by_archetype.get(archetype.get_instance_id()) if archetype else null
	return batch.node if batch else null


# A drawer that the game has added takes the place of its world's own.
func _show_default_drawer(is_shown: bool) -> void:
	var default := _drawer.get_parent().get_node_or_null(^"ThrongDefaultDrawer")
	if default and default != _drawer:
		default.set(&"visible", is_shown)
