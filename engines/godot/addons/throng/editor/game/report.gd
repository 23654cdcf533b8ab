## Reads what the debugger's tab shows of a world, as plain values that can be sent to the editor.

const NODE_GROUP := &"_throng_nodes"


## What stays the same for a world's whole life.
static func describe_world(world: Node) -> Dictionary:
	return {
		"path": String(world.get_path()).trim_prefix("/root/"),
		"is_2d": world is Node2D,
		"rows": world.call(&"describe_inspection"),
		"colors": world.call(&"get_behaviour_colors"),
	}


## The result of [method ThrongWorld3D.inspect], with the targets, the statistics and the recycler's counts.
static func create(world: Node, agent: int) -> Dictionary:
	var is_alive: bool = world.call(&"is_alive", agent)
	var report: Dictionary = _replace_nodes(world.call(&"inspect", agent if is_alive else 0))
	report["followed"] = agent
	report["statistics"] = world.call(&"get_stats")
	report["step"] = world.call(&"get_step_count")
	var targets: Array[Dictionary] = []
	for node in world.get_tree().get_nodes_in_group(NODE_GROUP):
		if node.call(&"get_throng_world") != world:
			continue
		if node is ThrongTarget3D or node is ThrongTarget2D:
			targets.append({"name": _name_of(node), "path": node.get_path(), "slot": node.call(&"get_slot")})
		elif node is ThrongRecycler3D or node is ThrongRecycler2D:
			report["recycler"] = node.call(&"get_counts")
	report["target_list"] = targets
	return report


static func _replace_nodes(panel: Dictionary) -> Dictionary:
	for key: String in panel:
		if panel[key] is Dictionary:
			_replace_nodes(panel[key])
		elif panel[key] is Node:
			panel[key] = _name_of(panel[key])
		elif typeof(panel[key]) == TYPE_OBJECT:
			panel[key] = null
	return panel


# A node that still has the name of its class says more with its parent's name before it.
static func _name_of(node: Node) -> String:
	return "%s/%s" % [node.get_parent().name, node.name] if node.name.contains(node.get_class()) else String(node.name)
