extends "throng.gd"
## Throng on one thread, handing every agent to a MultiMesh in each frame, for comparison with arena.c.


func _init() -> void:
	world.threads = 1
	drawer.show()
