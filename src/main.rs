//! The `sprague` command.

fn main() {}
