/** Reading TMX maps natively, beside the `tiled` crate (crates/formats/benches/import.rs). */
export async function report() {
  const { fail, output } = await import("../../scripts/shell.mjs");
  const table = output("cargo", ["bench", "-q", "-p", "hangtime-formats", "--bench", "import"]);
  return `\n### Reading a TMX map, natively\n\n${table ?? fail("cargo bench -p hangtime-formats failed")}`;
}
