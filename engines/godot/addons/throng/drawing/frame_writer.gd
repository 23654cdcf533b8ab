@tool
extends RefCounted
## Collects the posed vertices of a character, frame after frame, and stores them in a look as vertex textures.

var positions := PackedVector3Array()
var normals := PackedVector3Array()
## Left empty unless some material has a normal map.
var tangents := PackedVector3Array()


## Fills a look's textures, and gives its mesh the bounds of every pose.
func store(look: ThrongMeshLook) -> void:
	look.positions = _to_image(positions, Image.FORMAT_RGBAH)
	look.normals = _to_image(_to_unit_range(normals), Image.FORMAT_RGBA8)
	look.tangents = null if tangents.is_empty() else _to_image(_to_unit_range(tangents), Image.FORMAT_RGBA8)
	var bounds := AABB()
	for position in positions:
		bounds = bounds.expand(position)
	look.mesh.custom_aabb = bounds


static func _to_unit_range(directions: PackedVector3Array) -> PackedVector3Array:
	return Transform3D(Basis.from_scale(Vector3.ONE * 0.5), Vector3.ONE * 0.5) * directions


static func _to_image(vectors: PackedVector3Array, format: Image.Format) -> Image:
	var width := mini(vectors.size(), ThrongMeshLook.TEXTURE_WIDTH)
	var height := ceili(float(vectors.size()) / width)
	var padded := vectors.duplicate()
	padded.resize(width * height)
	var image := Image.create_from_data(width, height, false, Image.FORMAT_RGBF, padded.to_byte_array())
	image.convert(format)
	return image
