class_name Tracer
extends Node3D
## The flash at a muzzle, and the streak of its shot.

const SECONDS := 0.05

var _time_left := 0.0

@onready var _streak: Node3D = $Streak


func _process(delta: float) -> void:
	visible = _time_left > 0.0
	_time_left -= delta


## Shows a shot from this node to a point.
func flash(to: Vector3) -> void:
	if global_position.distance_to(to) < 0.5:
		return
	look_at(to)
	_streak.scale.z = global_position.distance_to(to)
	_time_left = SECONDS
