//! The `freecell` program.

fn main() -> std::process::ExitCode {
    freecell::tune_allocator();
    freecell::cli::main()
}
