class_name Barricade
extends ThrongBreakable3D
## Planks across a door or a street. The horde goes round if that is short enough, and otherwise tears them off.
##
## The static body below it stops the player. The world leaves that out of its bake, since this node stands for it.

const SPLINTERS := preload("../effects/splinters.tscn")

@onready var _planks := $Planks.get_children()


func _on_damaged(_amount: float, _source: Variant, _knockback: Vector3) -> void:
	while _planks.size() > ceili($Planks.get_child_count() * get_health_left() / health):
		var plank: Node3D = _planks.pop_back()
		plank.hide()
		Effect.play(SPLINTERS, self, plank.global_position)


func _on_broken() -> void:
	queue_free()
