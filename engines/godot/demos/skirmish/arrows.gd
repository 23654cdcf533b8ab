extends MultiMeshInstance3D
## Draws the arrows in flight. The world flies them, and decides what they hit.

@export var world: ThrongWorld3D


func _process(_delta: float) -> void:
	var arrows := world.get_projectiles()
	multimesh.instance_count = arrows.size()
	for i in arrows.size():
		var velocity: Vector3 = arrows[i].velocity
		var place: Vector3 = arrows[i].position
		multimesh.set_instance_transform(i, Transform3D(Basis(Quaternion(Vector3.BACK, velocity.normalized())), place))
