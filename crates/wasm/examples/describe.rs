//! Prints what crosses the boundary of each module that is enabled, for `scripts/types.mjs`.

fn main() {
    println!("{}", hangtime_wasm::schema::describe());
}
