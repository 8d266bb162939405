//! evcxr_jupyter with none of the course's settings, for testing the `:dep` line.

fn main() -> anyhow::Result<()> {
    evcxr_jupyter::main()
}
