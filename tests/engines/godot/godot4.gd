# What trials.gd needs of Godot 4.
extends RefCounted


func read(path):
	return JSON.parse_string(FileAccess.get_file_as_string(path))


func write(path, value):
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(value))


func each_frame(tree, before_physics, after_physics):
	tree.physics_frame.connect(Callable(tree, before_physics))
	tree.process_frame.connect(Callable(tree, after_physics))


func points(corners):
	return PackedVector2Array(corners.map(func(corner): return Vector2(corner[0], corner[1])))


func rectangle(size):
	var shape = RectangleShape2D.new()
	shape.size = size
	return shape


func platform():
	return AnimatableBody2D.new()


# Each cell has a tile of its own, whose outline counts from the cell's centre.
func tile_map(size, corner, cells):
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	var layer = TileMapLayer.new()
	layer.position = Vector2(corner[0], corner[1])
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = Vector2i(size, size)
	layer.tile_set.add_physics_layer()
	var source = layer.tile_set.add_source(atlas)
	for cell in cells:
		var alternative = atlas.create_alternative_tile(Vector2i.ZERO)
		var tile = atlas.get_tile_data(Vector2i.ZERO, alternative)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, points(cell.outline) * Transform2D(0.0, Vector2(size, size) / 2))
		tile.set_collision_polygon_one_way(0, 0, cell.one_way)
		layer.set_cell(Vector2i(cell.x, cell.y), source, Vector2i.ZERO, alternative)
	return layer
