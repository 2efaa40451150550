//! The page's one source of chance. Everything after a seed is repeatable.

pub fn random_seed() -> u64 {
    (js_sys::Math::random() * 1e9) as u64
}
