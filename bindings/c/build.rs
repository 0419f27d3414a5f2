//! Gives the library the name under which programs that were linked to fc-solve's look for it.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => {}
        Ok("macos") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libfreecell-solver.so.0"),
        _ => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libfreecell-solver.so.0"),
    }
    println!("cargo::rerun-if-changed=build.rs");
}
