"""Measures qpuzzle against its peers. `cargo xtask bench` runs it."""
