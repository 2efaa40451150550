//! Keeps a view from going blank while a weight is being dragged or a circuit typed.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::Run;
use qpuzzle_core::solve::model::MODEL;
use yew::prelude::*;

/// The newest reply, or the one before it while the puzzle and its model are the same.
#[hook]
pub fn use_latest<T>(newest: Option<Rc<T>>, run: &Run) -> Option<Rc<T>>
where
    T: 'static,
{
    use_kept(newest.map(|reply| reply as Rc<dyn Any>), run)?.downcast().ok()
}

#[hook]
fn use_kept(newest: Option<Rc<dyn Any>>, run: &Run) -> Option<Rc<dyn Any>> {
    let kept = use_memo((run.puzzle.clone(), run.get(&MODEL)), |_| RefCell::new(None));
    if newest.is_some() {
        kept.replace(newest);
    }
    kept.borrow().clone()
}
