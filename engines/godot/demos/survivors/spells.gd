extends Node2D
## The hero's weapons, and their effects. The aura and the blades are triggers, and the wand is a turret. Each rides on
## the hero's target, and Throng deals its damage. The nova is a blast.

const BLADE := preload("art/blade.png")
## Walkers are on layer 1 and bats on layer 3. Pickups are on layer 2.
const MONSTER_MASK := 0b101
const WALL_MASK := 1
const NOVA_RADIUS := 300.0
const NOVA_COOLDOWN := 5.0
const BURST_SECONDS := 0.45
const FIRE := Color(1.0, 0.5, 0.15)
const FROST := Color(0.35, 0.7, 1.0)

## An expanding ring of light.
class Burst:
	var position: Vector2
	var radius: float
	var color: Color
	var age := 0.0

@export var world: ThrongWorld2D
@export var hero: Node2D
@export var aura: ThrongTrigger2D
@export var wand: ThrongTurret2D
## The node whose children are the blades' triggers.
@export var blades: Node2D
@export var glow: Texture2D

## Seconds until the nova is ready.
var nova_wait := 0.0

var _bursts: Array[Burst] = []
var _spin := 0.0


func _ready() -> void:
	world.shot_ended.connect(_explode.unbind(3))


func _physics_process(delta: float) -> void:
	nova_wait = maxf(nova_wait - delta, 0.0)
	if Input.is_action_pressed(&"jump") and nova_wait == 0.0:
		nova_wait = NOVA_COOLDOWN
		world.blast(hero.global_position, NOVA_RADIUS, 30, {
			"damage_knockback": 600, "damage_slow": 0.6, "damage_slow_time": 2, "hurt_mask": MONSTER_MASK, "cover_mask": WALL_MASK,
		})
		_add_burst(hero.global_position, NOVA_RADIUS, FROST)


func _process(delta: float) -> void:
	_spin += 14.0 * delta
	for burst in _bursts:
		burst.age += delta / BURST_SECONDS
	_bursts = _bursts.filter(func(burst: Burst) -> bool: return burst.age < 1.0)
	queue_redraw()


func _draw() -> void:
	var chest := hero.global_position + 12.0 * Vector2.UP
	for burst in _bursts:
		var radius := burst.radius * ease(burst.age, 0.35)
		var left := 1.0 - burst.age
		_draw_glow(burst.position, 1.6 * radius, Color(burst.color, left))
		draw_arc(burst.position, radius, 0, TAU, 48, Color(burst.color, 0.6 * left), 16.0 * left)
		draw_arc(burst.position, radius, 0, TAU, 48, Color(1, 1, 1, left), 4.0 * left)
	for shot in world.get_projectiles():
		var at: Vector2 = shot.position
		var velocity: Vector2 = shot.velocity
		for i in 7:
			_draw_glow(at - velocity * 0.018 * i, 30.0 - 3.0 * i, Color(FIRE, 1.0 - 0.12 * i))
		draw_circle(at, 5, Color(1, 1, 0.8))
	for blade: ThrongTrigger2D in blades.get_children():
		if not blade.enabled:
			continue
		var arm := blade.position.rotated(blade.get_orbit_angle())
		for i in 6:
			_draw_glow(chest + arm.rotated(0.09 * i * signf(blade.orbit_speed)), 34.0 - 4.0 * i, Color(FROST, 0.7 - 0.1 * i))
		draw_set_transform(chest + arm, _spin, Vector2(2, 2))
		draw_texture(BLADE, -BLADE.get_size() / 2)
		draw_set_transform(Vector2.ZERO)


## Gives the hero another blade. Returns false when it has them all.
func add_blade() -> bool:
	for blade: ThrongTrigger2D in blades.get_children():
		if not blade.enabled:
			blade.enabled = true
			return true
	return false


func _explode(at: Vector2) -> void:
	_add_burst(at, wand.weapon.blast_radius, FIRE)


func _add_burst(at: Vector2, radius: float, color: Color) -> void:
	var burst := Burst.new()
	burst.position = at
	burst.radius = radius
	burst.color = color
	_bursts.append(burst)


func _draw_glow(at: Vector2, radius: float, color: Color) -> void:
	draw_texture_rect(glow, Rect2(at, Vector2.ZERO).grow(radius), false, color)
