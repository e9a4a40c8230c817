//! The largest levels that are read. Anything past them is refused with an [`Error`](super::Error).

/// Size of one file, in bytes.
pub const FILE_BYTES: usize = 256 << 20;
/// Cells of one layer, empty or not: 4,096 × 4,096, which unpack to 64 MB.
pub const LAYER_CELLS: u64 = 1 << 24;
/// Cells of all layers together.
pub const MAP_CELLS: u64 = 1 << 26;
/// Layers, groups included.
pub const LAYERS: usize = 4_096;
/// XML elements or JSON objects in one Tiled file, apart from the cells of its layers.
pub const ELEMENTS: usize = 4_000_000;
/// Depth of nested elements, groups or templates.
pub const NESTING: usize = 48;
/// Properties and points that are taken over from templates, tiles and groups.
pub const INHERITED: usize = 8_000_000;
/// Rectangles and corners of polygons, before they are merged into blocks.
pub const SHAPES: usize = 8_000_000;
/// Pixels of all supplied images together.
pub const IMAGE_PIXELS: usize = 1 << 27;
