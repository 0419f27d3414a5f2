//! The `freecell` program.

fn main() -> std::process::ExitCode {
    freecell::cli::main()
}
