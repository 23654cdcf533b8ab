@tool
extends RefCounted
## One drag of a handle, which ends as one action in the undo history.

const Handle := preload("handle.gd")
const Sketch := preload("sketch.gd")

var handle: Handle
## The sketch's frame when the drag began.
var frame: Transform3D

# Setting one end of a range can move the other, so all the properties that have handles are remembered.
var _before: Dictionary[StringName, Variant] = {}


func _init(sketch: Sketch, index: int) -> void:
	handle = sketch.handles[index]
	frame = sketch.frame
	for other in sketch.handles:
		if other.object == handle.object:
			_before[other.property] = handle.object.get(other.property)


## Moves the handle to a point in [member frame], with lengths snapped to a step.
func move_to(point: Vector3, step: float) -> void:
	cancel()
	handle.object.set(handle.property, handle.to_value.call(point, step))


func cancel() -> void:
	for property in _changed_properties():
		handle.object.set(property, _before[property])


## Records the drag in the history of a node's scene.
func commit(node: Node) -> void:
	var changed := _changed_properties()
	if changed.is_empty():
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Change %s of %s" % [handle.get_title(), node.name], UndoRedo.MERGE_DISABLE, handle.object)
	for property in changed:
		history.add_do_property(handle.object, property, handle.object.get(property))
		history.add_undo_property(handle.object, property, _before[property])
	history.commit_action()


func _changed_properties() -> Array[StringName]:
	var changed: Array[StringName] = []
	for property in _before:
		if handle.object.get(property) != _before[property]:
			changed.append(property)
	return changed
