//! Tests in a real window.

fn main() {}
