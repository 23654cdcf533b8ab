extends Node3D
## A pooled scene that notes its callbacks.

var agent := 0
var action := -1
var uses := 0


func _throng_taken(taken: int) -> void:
	agent = taken
	uses += 1


func _throng_returned(_agent: int) -> void:
	agent = 0


func _throng_update(shown: int, _phase: float, _flash: float) -> void:
	action = shown
