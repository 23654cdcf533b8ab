extends RefCounted
## The instances of a look's near scene: those that stand in for agents, and the spare ones, which wait outside the tree.

var scene: PackedScene
## The node of each agent that has one.
var nodes: Dictionary[int, Node] = {}

var _parent: Node
var _spare: Array[Node] = []


func _init(parent: Node) -> void:
	_parent = parent


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for i in _spare.size():
			if is_instance_valid(_spare[i]):
				_spare[i].free()


## Gives each of these agents a node and places it. [param data] has an instance for each, as a MultiMesh would.
func update(agents: PackedInt64Array, data: PackedFloat32Array) -> void:
	for agent: int in nodes.keys():
		if agent not in agents or not is_instance_valid(nodes[agent]):
			_give_back(agent)
	var stride := 16 if _parent is Node3D else 12
	for i in agents.size():
		var is_new := agents[i] not in nodes
		if is_new:
			nodes[agents[i]] = _obtain()
		if not is_instance_valid(nodes[agents[i]]):
			continue
		var node := nodes[agents[i]]
		var row := data.slice(i * stride, (i + 1) * stride)
		_place(node, row)
		if is_new:
			_parent.add_child(node)
			if node.has_method(&"_throng_taken"):
				node.call(&"_throng_taken", agents[i])
			_parent.emit_signal(&"scene_taken", agents[i], node)
		if is_instance_valid(node) and node.has_method(&"_throng_update"):
			node.call(&"_throng_update", int(row[-4]), row[-3], row[-2])


## Returns every node, and frees them all.
func clear() -> void:
	update(PackedInt64Array(), PackedFloat32Array())
	for i in _spare.size():
		if is_instance_valid(_spare[i]):
			_spare[i].queue_free()
	_spare.clear()


func _obtain() -> Node:
	while _spare:
		var is_usable := is_instance_valid(_spare[-1]) and not _spare[-1].is_queued_for_deletion()
		var node: Variant = _spare.pop_back()
		if is_usable:
			return node
	return scene.instantiate()


# The game may have freed the node, before the callbacks or in them.
func _give_back(agent: int) -> void:
	var node: Node = nodes[agent] if is_instance_valid(nodes[agent]) else null
	nodes.erase(agent)
	if is_instance_valid(node) and node.has_method(&"_throng_returned"):
		node.call(&"_throng_returned", agent)
	if is_instance_valid(node):
		_parent.emit_signal(&"scene_returned", agent, node)
	# A node that the game has moved elsewhere, such as a ragdoll, is the game's from then on.
	if is_instance_valid(node) and node.get_parent() == _parent:
		_parent.remove_child(node)
		_spare.append(node)


# A 3D scene faces +Z, as an imported model does. A 2D scene faces +X, as in Node2D.look_at.
func _place(node: Node, row: PackedFloat32Array) -> void:
	if node is Node3D and _parent is Node3D:
		(node as Node3D).transform = Transform3D(Vector3(row[0], row[4], row[8]), Vector3(row[1], row[5], row[9]),
			Vector3(row[2], row[6], row[10]), Vector3(row[3], row[7], row[11]))
	elif node is Node2D and _parent is Node2D:
		(node as Node2D).transform = Transform2D(Vector2(row[1], row[5]), -Vector2(row[0], row[4]), Vector2(row[3], row[7]))
