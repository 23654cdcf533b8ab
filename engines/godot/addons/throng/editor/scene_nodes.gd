@tool
## Finds Throng's nodes in the scene that is being edited.

# The groups that the extension puts its nodes in.
const GROUPS: Array[StringName] = [&"_throng_worlds", &"_throng_nodes"]


static func is_throng(object: Object) -> bool:
	return object is Node and object.get_class().begins_with("Throng")


static func is_world(object: Object) -> bool:
	return object is ThrongWorld3D or object is ThrongWorld2D


## The worlds, and then the nodes that belong to worlds.
static func all() -> Array[Node]:
	var nodes: Array[Node] = []
	var root := EditorInterface.get_edited_scene_root()
	if root and root.is_inside_tree():
		for group in GROUPS:
			nodes.append_array(root.get_tree().get_nodes_in_group(group))
	return nodes.filter(func(node: Node) -> bool: return node == root or root.is_ancestor_of(node))


static func is_selected(node: Node) -> bool:
	return node in EditorInterface.get_selection().get_selected_nodes()
