@tool
extends RefCounted
## One line of a panel, or a heading over other lines.

const Row := preload("row.gd")

var title: String
var text: String
var help: String
## Shown before the title.
var swatch := Color.TRANSPARENT
## An agent that the row names, and that its button follows; or 0.
var agent := 0
## A cell's eight links as bits, to be drawn as a compass; or -1.
var links := -1
var is_warning := false
var is_muted := false
var starts_folded := false
var children: Array[Row] = []


func _init(row_title := "", row_text := "", row_help := "") -> void:
	title = row_title
	text = row_text
	help = row_help


## Adds a row under this one, and returns it.
func add(row_title: String, row_text := "", row_help := "") -> Row:
	children.append(Row.new(row_title, row_text, row_help))
	return children[-1]
