@tool
class_name ThrongLook
extends Resource
## How the agents of an archetype are drawn.
##
## By itself it draws Throng's own animated figure, in 3D or 2D. [ThrongMeshLook] draws a baked character, and
## [ThrongSpriteLook] draws sprites.

## What an agent is seen to do. A clip that the game sets on an agent follows these: clip 1 is [code]DEATH + 1[/code].
enum Action { IDLE, MOVE, ATTACK, HIT, DEATH }

const Figure := preload("figure.gd")
const FIGURE_2D := preload("figure_2d.gdshader")

## The words that mark an animation as each [enum Action], best first.
const ACTION_WORDS: Array[Array] = [
	["idle", "stand", "default"],
	["move", "run", "walk"],
	["attack", "punch", "bite", "swing", "kick"],
	["hit", "hurt", "damage"],
	["death", "die", "dead", "dying"],
]
## The seconds in which the phase of an idle agent loops.
const IDLE_SECONDS := 2.0

## Colours that multiply the agents' own. An agent whose variant is 1 takes the first, and so on round. With variant 0
## it takes one at random.
@export var tints := PackedColorArray():
	set(value):
		tints = value
		emit_changed()
## The colour of the flash after a hit. Its alpha is the flash's strength.
@export var flash_color := Color(1.0, 0.95, 0.9, 0.85):
	set(value):
		flash_color = value
		emit_changed()
## Whether the agents cast shadows. In 2D each has a soft one under it.
@export var cast_shadows := true:
	set(value):
		cast_shadows = value
		emit_changed()

@export_group("Nearest Agents", "near_")
## A scene that stands in for each of the agents nearest to the camera. Its instances are pooled. Its root may have the
## methods [code]_throng_taken(agent: int)[/code], [code]_throng_returned(agent: int)[/code] and
## [code]_throng_update(action: int, phase: float, flash: float)[/code].
@export var near_scene: PackedScene:
	set(value):
		near_scene = value
		emit_changed()
## The most agents that have an instance of [member near_scene].
@export_range(0, 256) var near_count := 16
## How near an agent must come to get one, in metres or, in 2D, in pixels from the middle of the screen.
@export_range(0, 100, 0.1, "or_greater") var near_distance := 20.0


## Makes the mesh, with its materials, for one archetype in 3D. [param body] has the archetype's [code]radius[/code],
## [code]height[/code] and [code]corpse_time[/code], and its [code]number[/code] in its world.
func make_mesh_3d(body: Dictionary) -> Mesh:
	var figure: ThrongMeshLook = Figure.look().duplicate()
	figure.tints = _figure_tints(body)
	figure.flash_color = flash_color
	var radius: float = body.radius
	var height: float = body.height
	return figure.make_scaled_mesh(body, Vector3(radius, 0, radius) / Figure.RADIUS + Vector3.UP * height / Figure.HEIGHT)


## Makes the material for one archetype in 2D, which draws on a quad from (0, 0) to (1, 1). Its uniform
## [code]rect[/code] says where that quad lies round an agent's feet. [param body] is as in [method make_mesh_3d].
func make_material_2d(body: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	var reach: float = 2.0 * body.radius
	material.shader = FIGURE_2D
	material.set_shader_parameter(&"rect", Vector4(-reach, -reach, 2.0 * reach, 2.0 * reach))
	material.set_shader_parameter(&"has_shadow", cast_shadows)
	_set_colors(material, _figure_tints(body))
	return material


## Finds the animation that plays an action among some names, or returns "". The shortest name with the best word wins.
static func find_animation(names: PackedStringArray, action: Action) -> String:
	var separators := RegEx.create_from_string("[^a-z]+")
	for word: String in ACTION_WORDS[action]:
		var best := ""
		for name in names:
			var words := separators.sub(name.to_snake_case(), " ", true).split(" ")
			if word in words and (best.is_empty() or name.length() < best.length()):
				best = name
		if not best.is_empty():
			return best
	return ""


# How many times an animation of this length plays while its agent's phase runs from 0 to 1.
static func _plays_per_phase(action: int, seconds: float, body: Dictionary) -> float:
	if seconds <= 0.0:
		return 1.0
	if action == Action.IDLE:
		return maxf(roundf(IDLE_SECONDS / seconds), 1.0)
	var corpse_time: float = body.corpse_time
	return maxf(corpse_time / seconds, 1.0) if action == Action.DEATH else 1.0


func _set_colors(material: ShaderMaterial, colors: PackedColorArray) -> void:
	var palette := Image.create_empty(maxi(colors.size(), 1), 1, false, Image.FORMAT_RGBA8)
	palette.fill(Color.WHITE)
	for i in colors.size():
		palette.set_pixel(i, 0, colors[i])
	material.set_shader_parameter(&"throng_tints", ImageTexture.create_from_image(palette))
	material.set_shader_parameter(&"throng_flash_color", flash_color)


# Without tints, each archetype's figures get shades of a hue of their own.
func _figure_tints(body: Dictionary) -> PackedColorArray:
	if not tints.is_empty():
		return tints
	var shades := PackedColorArray()
	var hue: float = 0.27 + 0.382 * (body.number - 1)
	for i in 7:
		shades.append(Color.from_hsv(fposmod(hue + 0.015 * (i - 3), 1.0), 0.45 + 0.08 * (i % 3), 0.55 + 0.07 * (i % 4)))
	return shades
