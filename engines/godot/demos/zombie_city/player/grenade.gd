class_name Grenade
extends RigidBody3D
## Bounces off the town, and explodes when its fuse has burnt down.

const EXPLOSION := preload("../effects/explosion.tscn")
const RADIUS := 6.0
## What marks its blows in the world's events.
const TAG := 2

var world: ThrongWorld3D
## Who gets the credit for the kills.
var thrower: ThrongTarget3D


func _on_fuse_timeout() -> void:
	var centre := global_position + Vector3.UP * 0.5
	var options := {
		"damage_knockback": 9.0, "damage_launch": 10.0, "damage_stun_time": 1.5, "damage_tag": TAG,
		"falloff": 0.85, "hurts_props": true,
	}
	world.blast(centre, RADIUS, 170.0, options, thrower)
	for bin: RigidBody3D in get_tree().get_nodes_in_group(&"bins"):
		var away := bin.global_position - centre
		if away.length() < RADIUS:
			bin.apply_central_impulse((away.normalized() + Vector3.UP) * 5.0 * bin.mass)
	Effect.play(EXPLOSION, self, centre)
	queue_free()
