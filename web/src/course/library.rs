//! Fetches the site's lessons. They are plain files, read at run time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::utils::window;
use js_sys::Promise;
use qpuzzle_core::input::decode;
use qpuzzle_course::contents::{Contents, INDEX, is_name};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;
use yew::prelude::*;

use super::route::Origin;
use crate::ui::Same;
use crate::ui::files::bytes_of;

thread_local! {
    static FETCHED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

/// A folder beside the page that holds a course.
#[derive(Clone, Copy, PartialEq)]
pub enum Folder {
    Course,
    BuiltIn,
}

/// The lecturer's course, if the site has one, and then the built-in one.
pub type Library = Option<Same<Vec<Course>>>;

pub struct Course {
    pub folder: Folder,
    pub title: String,
    pub lessons: Vec<Shelved>,
}

pub struct Shelved {
    pub origin: Origin,
    pub heading: Option<String>,
    /// There is none if its file could not be fetched.
    pub text: Option<String>,
}

/// A request that has been sent, so that several can be on their way together.
struct Fetching {
    path: String,
    response: Option<Promise>,
}

impl Folder {
    fn origin(self, name: String) -> Origin {
        match self {
            Self::Course => Origin::Course(name),
            Self::BuiltIn => Origin::BuiltIn(name),
        }
    }

    fn fetch(self, file: &str) -> Fetching {
        let path = format!("{}/{file}", if self == Self::Course { "course" } else { "lessons" });
        let is_new = is_name(file) && !FETCHED.with_borrow(|known| known.contains_key(&path));
        Fetching { response: is_new.then(|| window().fetch_with_str(&path)), path }
    }

    pub async fn lesson(self, name: &str) -> Option<String> {
        self.fetch(&format!("{name}.md")).text().await
    }

    async fn course(self, index: Fetching) -> Option<Course> {
        let Contents { title, lessons: listed } = Contents::read(&index.text().await?);
        let files: Vec<_> =
            listed.iter().map(|it| self.fetch(&format!("{}.md", it.name))).collect();
        let mut lessons = Vec::new();
        for (listed, file) in listed.into_iter().zip(files) {
            let origin = self.origin(listed.name);
            lessons.push(Shelved { origin, heading: listed.heading, text: file.text().await });
        }
        (!lessons.is_empty()).then_some(Course { folder: self, title, lessons })
    }
}

impl Fetching {
    async fn text(self) -> Option<String> {
        if let Some(response) = self.response {
            let response: Response = JsFuture::from(response).await.ok()?.unchecked_into();
            // Some hosts answer every unknown address with the page itself.
            let media_type = response.headers().get("content-type").ok()?.unwrap_or_default();
            if !response.ok() || media_type.starts_with("text/html") {
                return None;
            }
            let text = text_of(response.array_buffer().ok()?).await?;
            FETCHED.with_borrow_mut(|known| known.insert(self.path.clone(), text));
        }
        FETCHED.with_borrow(|known| known.get(&self.path).cloned())
    }
}

/// Decodes the bytes that a response or a file promises.
pub async fn text_of(buffer: Promise) -> Option<String> {
    Some(decode(&bytes_of(buffer).await.ok()?).into())
}

/// Nothing, until all has come.
#[hook]
pub fn use_library() -> Library {
    let library = use_state(|| None);
    let set_library = library.setter();
    use_effect_with((), move |()| {
        let indexes = [Folder::Course, Folder::BuiltIn].map(|folder| (folder, folder.fetch(INDEX)));
        spawn_local(async move {
            let mut courses = Vec::new();
            for (folder, index) in indexes {
                courses.extend(folder.course(index).await);
            }
            set_library.set(Some(Same(Rc::new(courses))));
        });
    });
    (*library).clone()
}

/// The lesson that follows one in its own course.
pub fn after(library: &Library, origin: &Origin) -> Option<Origin> {
    let mut pairs = library.as_ref()?.iter().flat_map(|course| course.lessons.windows(2));
    pairs.find(|pair| pair[0].origin == *origin).map(|pair| pair[1].origin.clone())
}
