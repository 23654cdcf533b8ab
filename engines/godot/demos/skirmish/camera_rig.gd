extends Node3D
## The point that the camera looks at. The keys move it, the wheel zooms, and the middle button turns it.

const LIMITS := Vector3(70, 0, 60)

@onready var _camera: Camera3D = $Camera


func _process(delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var step := Vector3(input.x, 0, input.y).rotated(Vector3.UP, rotation.y) * _camera.position.z * delta
	position = (position + step).clamp(-LIMITS, LIMITS)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		rotation.y -= motion.screen_relative.x * 0.005
		rotation.x = clampf(rotation.x - motion.screen_relative.y * 0.005, -1.4, -0.45)
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var zoom := 0.9 if click.button_index == MOUSE_BUTTON_WHEEL_UP else 1.1
		_camera.position.z = clampf(_camera.position.z * zoom, 20.0, 130.0)
