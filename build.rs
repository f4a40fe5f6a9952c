//! Tells Cargo what the binary embeds, and how to link it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=datasets");

    // A position-independent executable patches its pointers at each start, which shows in a
    // short `solve`. A static build brings start-up code of its own, which expects to do so.
    let target = env::var("TARGET").unwrap_or_default();
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if target.contains("-linux-gnu") && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
