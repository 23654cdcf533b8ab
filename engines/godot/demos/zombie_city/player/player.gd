class_name Survivor
extends CharacterBody3D
## The player: an ordinary character, seen from over the shoulder.
##
## Three things tie it to the horde. Its ThrongTarget3D child is what the zombies chase and hurt, resolve_character()
## lets them hold it back, and fire() shoots them.

const GRENADE := preload("grenade.tscn")
const BARRICADE := preload("../props/barricade.tscn")
const BLOOD := preload("../effects/blood.tscn")

const SPEED := 6.5
const JUMP_SPEED := 5.5
const THROW_SPEED := 15.0
## The force with which it shoves a bin, in newtons.
const SHOVE := 900.0
const RADIANS_PER_PIXEL := 0.0025
## The seconds between two uses of each action.
const COOLDOWNS: Dictionary[StringName, float] = {&"fire": 0.08, &"throw": 0.9, &"build": 1.5}

@export var world: ThrongWorld3D
@export var rifle: ThrongWeapon

var _waits: Dictionary[StringName, float] = {}

@onready var target: ThrongTarget3D = $Target
@onready var camera: Camera3D = %Camera
@onready var _head: Node3D = $Head
@onready var _tracer: Tracer = $Tracer
@onready var _animation: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	world.shot_ended.connect(_on_shot_ended)


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion:
		turn(-motion.screen_relative * RADIANS_PER_PIXEL)


func _physics_process(delta: float) -> void:
	_move(delta)
	if _uses(&"fire", delta):
		world.fire(rifle, _tracer.global_position, _aim_point() - _tracer.global_position, target)
	if _uses(&"throw", delta):
		_throw_grenade()
	if _uses(&"build", delta) and is_on_floor():
		var barricade: Barricade = BARRICADE.instantiate()
		barricade.transform = transform.translated_local(Vector3(0, 1.1, -1.8))
		add_sibling(barricade, true)


## Turns left and looks up, by angles in radians.
func turn(angles: Vector2) -> void:
	rotate_y(angles.x)
	_head.rotation.x = clampf(_head.rotation.x + angles.y, -1.2, 0.9)


func _move(delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	var wish := basis * Vector3(input.x, 0, input.y)
	velocity = wish * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed(&"jump"):
		velocity.y = JUMP_SPEED
	world.resolve_character(self)
	move_and_slide()
	for i in get_slide_collision_count():
		var bin := get_slide_collision(i).get_collider() as RigidBody3D
		if bin:
			bin.apply_central_force(wish * SHOVE)
	_animation.play(&"move" if input else &"idle", 0.15)


# Whether an action is held and has cooled down.
func _uses(action: StringName, delta: float) -> bool:
	_waits[action] = _waits.get(action, 0.0) - delta
	if _waits[action] > 0.0 or not Input.is_action_pressed(action):
		return false
	_waits[action] = COOLDOWNS[action]
	return true


# What is under the crosshair: a zombie, the town, or the sky. The ray starts level with the muzzle.
func _aim_point() -> Vector3:
	var forward := -camera.global_basis.z
	var from := camera.global_position + forward * (forward.dot(_tracer.global_position - camera.global_position) + 1.0)
	var to := from + forward * rifle.range
	return world.raycast(from, to, {"collider_mask": world.level_mask}).get("position", to)


func _throw_grenade() -> void:
	var grenade: Grenade = GRENADE.instantiate()
	grenade.world = world
	grenade.thrower = target
	grenade.position = _head.global_position
	grenade.linear_velocity = (Vector3.UP * 0.35 - camera.global_basis.z) * THROW_SPEED
	add_sibling(grenade, true)


func _on_shot_ended(at: Vector3, _normal: Vector3, what: Variant, tag: int) -> void:
	if tag == rifle.damage_tag:
		_tracer.flash(at)
	# An agent is an int.
	if what is int:
		Effect.play(BLOOD, self, at)
