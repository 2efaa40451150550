//! Shows a figure at the width that it has, with its table and ways to save it.

use std::rc::Rc;

use qpuzzle_figures::{Figure, Pick, Sheet};
use web_sys::Element;
use yew::prelude::*;

use super::buttons::{button, icon_button, toggle};
use super::files::{save_png, save_text};
use super::icons;
use super::readouts::table;
use super::same::Same;
use super::svg::svg_of;
use super::width::use_width;

const MIN_WIDTH: f64 = 200.0;
const MIN_SAVED_WIDTH: f64 = 640.0;
/// A taller figure scrolls within its card.
const MAX_HEIGHT: f64 = 560.0;

pub trait Drawable {
    /// Nothing, if there is nothing to show.
    fn figure(&self, sheet: Sheet) -> Option<Figure>;

    fn caption(&self) -> String;
}

/// Something to draw. It is drawn again only when its fingerprint changes.
#[derive(Clone)]
pub struct Draw {
    pub fingerprint: u64,
    pub subject: Rc<dyn Drawable>,
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

#[derive(Properties, PartialEq)]
pub struct FigureCardProps {
    pub draw: Draw,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub on_pick: Option<Callback<Pick>>,
    #[prop_or_default]
    pub on_point: Option<Callback<Option<Pick>>>,
    /// Shown under the drawing.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn FigureCard(props: &FigureCardProps) -> Html {
    let frame = use_node_ref();
    let room = use_width(frame.clone(), props.class.contains("lead"));
    let has_tools = use_state(|| false);
    let has_table = use_state(|| false);
    let width = f64::from(room).max(MIN_WIDTH);
    let sheet = (room > 0).then_some(Sheet { width, with_table: *has_tools && *has_table });
    let drawn = use_memo((props.draw.clone(), sheet), |(draw, sheet)| Drawn::new(draw, *sheet));

    let flip = |state: &UseStateHandle<bool>| {
        let state = state.clone();
        Callback::from(move |_| state.set(!*state))
    };
    let saver = |file_type: FileType| {
        let draw = props.draw.clone();
        button(file_type.label(), (move |_| file_type.save(&draw, width)).into())
    };
    let onclick = props.on_pick.clone().map(|on_pick| {
        Callback::from(move |event: MouseEvent| {
            if let Some(pick) = pick_at(&event) {
                on_pick.emit(pick);
            }
        })
    });
    let on_point = props.on_point.as_ref();
    let onpointerover = on_point.map(|point| point.reform(|event: PointerEvent| pick_at(&event)));
    let onmouseleave = on_point.map(|point| point.reform(|_| None));
    let [wide, high] = drawn.size;
    let overflows = wide > width + 1.0 || high > MAX_HEIGHT;
    html! {
        <figure
            class={classes!("card", props.class)}
            aria-label={drawn.title.clone()}
            hidden={drawn.is_missing}
        >
            <div class="row spread">
                <h3>{ &drawn.title }</h3>
                <span class="tools">
                    { icon_button("Table and saving", icons::SAVE, Some(flip(&has_tools))) }
                </span>
            </div>
            if *has_tools {
                <div class="row small">
                    { toggle("Table", *has_table, flip(&has_table)) }
                    { for [FileType::Svg, FileType::Png, FileType::Csv].map(saver) }
                </div>
            }
            <div
                ref={frame}
                class={classes!("drawing", overflows.then_some("scroll"))}
                tabindex={overflows.then_some("0")}
                role="img"
                aria-label={drawn.title.clone()}
            >
                <svg
                    class="figure"
                    width={wide.to_string()}
                    height={high.to_string()}
                    {onclick}
                    {onpointerover}
                    {onmouseleave}
                >
                    <Kept html={drawn.nodes.clone()} />
                </svg>
            </div>
            <Kept html={drawn.table.clone()} />
            { props.children.clone() }
        </figure>
    }
}

fn pick_at(event: &Event) -> Option<Pick> {
    let selector = format!("[{}]", Pick::ATTRIBUTE);
    let target = event.target_dyn_into::<Element>()?.closest(&selector).ok()??;
    Pick::parse(&target.get_attribute(Pick::ATTRIBUTE)?)
}

/// A figure as elements of the page.
struct Drawn {
    is_missing: bool,
    title: String,
    size: [f64; 2],
    nodes: Same<Html>,
    table: Same<Html>,
}

impl Drawn {
    /// It is empty until there is a sheet.
    fn new(draw: &Draw, sheet: Option<Sheet>) -> Self {
        let figure = sheet.map_or(Some(Figure::default()), |sheet| draw.subject.figure(sheet));
        let is_missing = figure.is_none();
        let figure = figure.unwrap_or_default();
        let rows = if sheet.is_some_and(|sheet| sheet.with_table) {
            table(&format!("{}, as a table", figure.title), &figure.table)
        } else {
            Html::default()
        };
        Self {
            is_missing,
            title: figure.title,
            size: figure.size,
            nodes: Same(Rc::new(figure.nodes.into_iter().map(svg_of).collect())),
            table: Same(Rc::new(rows)),
        }
    }
}

#[derive(Properties, PartialEq)]
struct KeptProps {
    html: Same<Html>,
}

/// Spares Yew from comparing a large tree that is still the same one.
#[component]
fn Kept(props: &KeptProps) -> Html {
    (*props.html).clone()
}

#[derive(Clone, Copy, PartialEq)]
enum FileType {
    Svg,
    Png,
    Csv,
}

impl FileType {
    fn label(self) -> &'static str {
        match self {
            Self::Svg => "SVG",
            Self::Png => "PNG",
            Self::Csv => "CSV",
        }
    }

    fn save(self, draw: &Draw, width: f64) {
        let sheet = Sheet { width: width.max(MIN_SAVED_WIDTH), with_table: self == Self::Csv };
        let Some(figure) = draw.subject.figure(sheet) else { return };
        let words = figure.title.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let name = format!("{}.{}", words.join("-"), self.label()).to_ascii_lowercase();
        match self {
            Self::Svg => save_text(&name, &figure.to_svg(&draw.subject.caption())),
            Self::Png => save_png(name, figure),
            Self::Csv => save_text(&name, &figure.table.to_csv()),
        }
    }
}
