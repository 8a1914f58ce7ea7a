fn main() -> std::process::ExitCode {
    netsimile::cli::main()
}
