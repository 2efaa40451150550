//! Moves about the course without loading the page again, so that an open tab outlives the network.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use yew::prelude::*;

use super::route::{Route, Visit};
use crate::address;

#[derive(Clone, PartialEq)]
pub struct Navigator {
    pub route: Route,
    pub go: Callback<Route>,
}

/// The route as it is now, which a quick clicker may have moved past what is drawn.
pub fn latest_route() -> Route {
    Route::read(&address::query_value, &address::fragment().unwrap_or_default())
}

#[hook]
pub fn use_navigator() -> Navigator {
    let route = use_state(latest_route);
    use_memo((), {
        let route = route.setter();
        |()| EventListener::new(&window(), "popstate", move |_| route.set(latest_route()))
    });
    let go = use_callback(route.setter(), |next: Route, route| {
        address::push(&(address::base() + &next.address()));
        window().scroll_to_with_x_and_y(0.0, 0.0);
        route.set(next);
    });
    Navigator { route: (*route).clone(), go }
}

#[hook]
pub fn use_course() -> Navigator {
    use_context::<Navigator>().expect("the course's root provides the navigator")
}

/// Names the tab, and so each entry of the browser's history.
#[hook]
pub fn use_title(title: String) {
    use_memo(title, |title| document().set_title(&format!("{title} · qpuzzle")));
}

impl Navigator {
    /// With no visit, it is the list of lessons.
    pub fn route_to(&self, visit: Option<Visit>) -> Route {
        Route { visit, mode: self.route.mode }
    }

    pub fn open(&self, visit: Option<Visit>) {
        self.go.emit(self.route_to(visit));
    }

    /// A real link, so that it can also be opened in a new tab.
    pub fn link(&self, visit: Option<Visit>, class: &'static str, content: Html) -> Html {
        let route = self.route_to(visit);
        let href = route.address();
        let go = self.go.clone();
        let onclick = move |event: MouseEvent| {
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                go.emit(route.clone());
            }
        };
        html! { <a {class} {href} {onclick}>{ content }</a> }
    }
}
