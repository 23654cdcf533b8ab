class_name Effect
extends Node3D
## A burst of particles, perhaps with a flash of light, that frees itself.

@export var seconds := 1.0


## Plays an effect at a point. It joins the scene that [param source] is in, and so outlives that node.
static func play(scene: PackedScene, source: Node, at: Vector3) -> void:
	var effect: Effect = scene.instantiate()
	effect.position = at
	source.get_tree().current_scene.add_child(effect)


func _ready() -> void:
	var tween := create_tween().set_parallel()
	for child in get_children():
		if child is CPUParticles3D:
			(child as CPUParticles3D).emitting = true
		elif child is Light3D:
			tween.tween_property(child, ^"light_energy", 0.0, 0.7)
	tween.tween_callback(queue_free).set_delay(seconds)
