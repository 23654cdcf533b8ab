@tool
class_name ThrongSpriteLook
extends ThrongLook
## Draws the agents of a 2D world with [SpriteFrames].
##
## Animations are found by name: [code]idle[/code], [code]move[/code] (or [code]walk[/code] or [code]run[/code]),
## [code]attack[/code], [code]hit[/code] and [code]death[/code]. A direction follows the name, as in
## [code]walk_down[/code], [code]walk_up_left[/code] or [code]walk_ne[/code]. A side that is missing mirrors the other.

enum Directions {
	AUTOMATIC = 0, ## As many as the names of the animations have.
	LEFT_AND_RIGHT = 2, ## The sprites face right, and are mirrored.
	FOUR = 4,
	EIGHT = 8,
}

const SHADER := preload("sprite.gdshader")
## The suffixes of each direction, clockwise on the screen from the right.
const SUFFIXES: Array[Array] = [
	["right", "e", "east", "side"], ["down_right", "se", "south_east"], ["down", "s", "south", "front"],
	["down_left", "sw", "south_west"], ["left", "w", "west"], ["up_left", "nw", "north_west"],
	["up", "n", "north", "back"], ["up_right", "ne", "north_east"],
]
## The timeline has this many samples of each animation's phase.
const SAMPLES := 256

## The animations.
@export var frames: SpriteFrames:
	set(value):
		frames = value
		emit_changed()
## How many ways the agents face.
@export var directions := Directions.AUTOMATIC:
	set(value):
		directions = value
		emit_changed()
## The animations for clips 1, 2 and so on, without their directions.
@export var clips := PackedStringArray():
	set(value):
		clips = value
		emit_changed()
## The point of a frame that stands on the agent's position, as a share of its width and height.
@export var pivot := Vector2(0.5, 0.9):
	set(value):
		pivot = value
		emit_changed()
## The size of a sprite's pixel.
@export_range(0.01, 8, 0.01, "or_greater") var scale := 1.0:
	set(value):
		scale = value
		emit_changed()
## As [member CanvasItem.z_index], for the whole archetype. Agents are sorted only within their own.
@export_range(-4096, 4096) var z_index := 0:
	set(value):
		z_index = value
		emit_changed()


func make_material_2d(body: Dictionary) -> ShaderMaterial:
	var animations := _animations_by_name()
	if animations.is_empty():
		push_error("A ThrongSpriteLook has no frames, so the figure is drawn.")
		return super(body)
	var ways := _direction_count(animations)
	var names := _clip_names(PackedStringArray(animations.keys()))
	# The atlas has a cell for each texture. The timeline gives the cell for each phase, and whether it is mirrored.
	var cells := {}
	var timeline := Image.create_empty(SAMPLES, names.size() * ways, false, Image.FORMAT_RGF)
	for clip in names.size():
		for way in ways:
			var facing := _nearest_facing(animations[names[clip]], roundi(8.0 * way / ways))
			var samples := _sample(facing.animation, clip, body)
			for i in SAMPLES:
				var cell: int = cells.get_or_add(samples[i], cells.size())
				timeline.set_pixel(i, clip * ways + way, Color(cell, 1.0 if facing.is_mirrored else 0.0, 0))
	var material := ShaderMaterial.new()
	material.shader = SHADER
	material.set_shader_parameter(&"timeline", ImageTexture.create_from_image(timeline))
	material.set_shader_parameter(&"directions", ways)
	_set_atlas(material, cells.keys(), body)
	_set_colors(material, tints)
	return material


# For each name without a direction, its animations by their direction from 0 to 7. One with no suffix has -1.
func _animations_by_name() -> Dictionary:
	var found := {}
	for animation in frames.get_animation_names() if frames else PackedStringArray():
		if frames.get_frame_count(animation) == 0:
			continue
		var spelling := animation.to_snake_case().replace("-", "_")
		var name := spelling
		var direction := -1
		for way in SUFFIXES.size():
			for suffix: String in SUFFIXES[way]:
				if spelling.ends_with("_" + suffix) and spelling.length() - suffix.length() - 1 < name.length():
					name = spelling.trim_suffix("_" + suffix)
					direction = way
		var facings: Dictionary = found.get_or_add(name, {})
		facings[direction] = animation
	return found


func _direction_count(animations: Dictionary) -> int:
	var count := int(Directions.LEFT_AND_RIGHT)
	for facings: Dictionary in animations.values():
		for direction: int in facings:
			count = maxi(count, 8 if direction % 2 == 1 else 4 if direction % 4 == 2 else 2)
	return count if directions == Directions.AUTOMATIC else int(directions)


# The name for each action and each further clip. An action that has no animation takes the idle one.
func _clip_names(available: PackedStringArray) -> PackedStringArray:
	var names := PackedStringArray()
	for action: Action in Action.values():
		names.append(find_animation(available, action))
	for clip in clips:
		names.append(clip.to_snake_case())
		if names[-1] not in available:
			push_error('A ThrongSpriteLook has no animation for its clip "%s".' % clip)
	if not names[Action.IDLE]:
		names[Action.IDLE] = names[Action.MOVE] if names[Action.MOVE] else available[0]
	for clip in names.size():
		if names[clip] not in available:
			names[clip] = names[Action.IDLE]
	return names


# The `animation` that faces most nearly in a direction from 0 to 7, and whether it `is_mirrored` for that.
func _nearest_facing(facings: Dictionary, wanted: int) -> Dictionary:
	var best := {}
	var least := INF
	for is_mirrored: bool in [false, true]:
		for direction: int in facings:
			var shown := 4 - maxi(direction, 0) if is_mirrored else maxi(direction, 0)
			var turn := absi(posmod(shown - wanted + 4, 8) - 4) + (0.5 if direction < 0 else 0.0)
			if turn < least:
				least = turn
				best = {"animation": facings[direction], "is_mirrored": is_mirrored}
	return best


# The texture that shows at each sample of the phase, by the frames' own durations.
func _sample(animation: String, action: int, body: Dictionary) -> Array[Texture2D]:
	var ends := PackedFloat64Array()
	for frame in frames.get_frame_count(animation):
		ends.append((ends[-1] if frame else 0.0) + frames.get_frame_duration(animation, frame))
	var plays := _plays_per_phase(action, ends[-1] / maxf(frames.get_animation_speed(animation), 0.001), body)
	var textures: Array[Texture2D] = []
	for i in SAMPLES:
		var played := (i + 0.5) / SAMPLES * plays
		played = minf(played, 1.0) if action == Action.DEATH else fmod(played, 1.0)
		textures.append(frames.get_frame_texture(animation, mini(ends.bsearch(played * ends[-1]), ends.size() - 1)))
	return textures


func _set_atlas(material: ShaderMaterial, textures: Array, body: Dictionary) -> void:
	var size := Vector2.ONE
	for texture: Texture2D in textures:
		size = size.max(texture.get_size() if texture else size)
	# Each cell has a clear pixel all round, so that filtering does not reach its neighbours.
	var cell := Vector2i(size) + Vector2i(2, 2)
	var columns := ceili(sqrt(textures.size()))
	var atlas := Image.create_empty(cell.x * columns, cell.y * columns, false, Image.FORMAT_RGBA8)
	for i in textures.size():
		var texture: Texture2D = textures[i]
		var image := texture.get_image() if texture else null
		if not image:
			continue
		image = image.duplicate()
		image.decompress()
		image.convert(Image.FORMAT_RGBA8)
		var margin := (texture as AtlasTexture).margin.position if texture is AtlasTexture else Vector2.ZERO
		var corner := Vector2i(i % columns, floori(float(i) / columns)) * cell + Vector2i.ONE
		corner += Vector2i((size - texture.get_size()) * pivot.clampf(0.0, 1.0) + margin)
		atlas.blit_rect(image, Rect2i(Vector2i.ZERO, image.get_size()), corner)
	atlas.fix_alpha_edges()
	var sprite := Rect2((-size * pivot - Vector2.ONE) * scale, Vector2(cell) * scale)
	var shadow: Vector2 = Vector2(1.1, 0.5) * body.radius
	var rect := sprite.expand(Vector2(-sprite.position.x, 0)).expand(Vector2(-sprite.end.x, 0)).merge(Rect2(-shadow, 2 * shadow))
	material.set_shader_parameter(&"atlas", ImageTexture.create_from_image(atlas))
	material.set_shader_parameter(&"columns", columns)
	material.set_shader_parameter(&"sprite_rect", Vector4(sprite.position.x, sprite.position.y, sprite.size.x, sprite.size.y))
	material.set_shader_parameter(&"rect", Vector4(rect.position.x, rect.position.y, rect.size.x, rect.size.y))
	material.set_shader_parameter(&"shadow_size", shadow)
	material.set_shader_parameter(&"has_shadow", cast_shadows)
