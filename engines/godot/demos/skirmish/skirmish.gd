class_name Skirmish
extends Node3D
## Keeps the score of the battle. commander.gd gives the player's orders, and general.gd the enemy's.

@onready var world: ThrongWorld3D = $World
@onready var commander: Commander = $Commander
@onready var blue: Army = $Blue
@onready var red: Army = $Red
@onready var _score: Label = %Score
@onready var _notice: Label = %Notice


func _on_world_stepped() -> void:
	_score.text = "Blue %d    Red %d    Selected %d" % [blue.regiment_of.size(), red.regiment_of.size(), commander.selection.size()]
	_notice.visible = blue.regiment_of.is_empty() != red.regiment_of.is_empty()
	_notice.text = "Victory" if blue.regiment_of else "Defeat"
