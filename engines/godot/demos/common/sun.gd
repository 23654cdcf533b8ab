extends DirectionalLight3D
## A sun that is about as bright in every renderer.
##
## The Compatibility renderer adds a light that casts shadows after it has converted to sRGB, which brightens it.

const COMPATIBILITY_SHARE := 0.3


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy *= COMPATIBILITY_SHARE
