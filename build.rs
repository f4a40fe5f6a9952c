//! Tells Cargo what the binary embeds, and how to link it.

use std::env;

fn main() {
    // A file that is added to the embedded folder must cause a rebuild.
    println!("cargo::rerun-if-changed=datasets");

    // Starting the process is a large part of a short `solve`. A static build is linked in its own way.
    let target = env::var("TARGET").unwrap_or_default();
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if target.contains("-linux-gnu") && !features.contains("crt-static") {
        // A position-independent executable would patch its pointers at each start.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder inside, there is one shared library fewer to load.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
