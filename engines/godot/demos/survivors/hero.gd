extends CharacterBody2D
## The player. The crowd slows and holds it, and its child ThrongTarget2D is what the monsters chase and hurt.

const SPEED := 190.0
const MAX_HEALTH := 100.0

@export var world: ThrongWorld2D

@onready var target: ThrongTarget2D = $Target
@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func _ready() -> void:
	target.damaged.connect(_flinch.unbind(3))


func _physics_process(delta: float) -> void:
	var wish := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = wish * SPEED
	world.resolve_character(self, {"mask": 1})
	move_and_slide()
	_sprite.play(&"walk" if wish else &"idle")
	if wish.x:
		_sprite.flip_h = wish.x < 0
	_sprite.modulate = _sprite.modulate.lerp(Color.WHITE, 8.0 * delta)


func _unhandled_input(event: InputEvent) -> void:
	var wheel := event as InputEventMouseButton
	if wheel and wheel.pressed and wheel.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		_camera.zoom = (_camera.zoom * (1.15 if wheel.button_index == MOUSE_BUTTON_WHEEL_UP else 1 / 1.15)).clampf(0.2, 2.0)


func heal(amount: float) -> void:
	target.health = minf(target.health + amount, MAX_HEALTH)


func _flinch() -> void:
	_sprite.modulate = Color(2.0, 0.4, 0.4)
