extends MultiMeshInstance3D
## A ring under each selected soldier.

@export var commander: Commander


func _process(_delta: float) -> void:
	var world := commander.army.world
	var feet: PackedVector3Array = world.read_field(ThrongWorld3D.FIELD_DRAWN_POSITION, commander.selection)
	var radii: PackedFloat32Array = world.read_field(ThrongWorld3D.FIELD_RADIUS, commander.selection)
	multimesh.instance_count = feet.size()
	for i in feet.size():
		multimesh.set_instance_transform(i, Transform3D(Basis.IDENTITY * radii[i], feet[i] + Vector3.UP * 0.12))
