extends ThrongTurret3D
## A gun on a watchtower. The turret picks its victims and hurts them: this script only shows it.

@onready var _gun: Node3D = $Gun
@onready var _tracer: Tracer = $Gun/Tracer


func _on_fired(_agent: int, to: Vector3) -> void:
	_gun.look_at(to)
	_tracer.flash(to)
