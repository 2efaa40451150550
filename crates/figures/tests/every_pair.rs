//! The one suite that runs every kind of puzzle with every method.
//!
//! It names no kind and no method: all come from the registries. So an addition is tested without
//! a change here, and whatever the addition has forgotten fails here.

mod suite {
    mod cases;
    mod reach;
    mod service;
    mod variations;

    mod figures;
    mod fit;
    mod kinds;
    mod pairs;
    mod parameters;
    mod registries;
    mod saved;
    mod splits;
    mod time;
}
