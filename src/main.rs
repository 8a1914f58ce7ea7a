fn main() -> std::process::ExitCode {
    // Once glibc has seen a block this large freed, it keeps freed memory, and each file no longer waits for new pages.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
    netsimile::cli::main()
}
