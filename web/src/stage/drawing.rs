//! Draws a figure to the size of its box.

use std::rc::Rc;

use qpuzzle_figures::{Figure, Pick, Sheet};
use web_sys::Element;
use yew::prelude::*;

use crate::ui::{Room, Same, svg_of, use_room};

/// The size of a figure's text, in its own pixels. A box with a larger font enlarges it all.
const FIGURE_FONT_SIZE: f64 = 12.5;
/// A figure that needs more room than it has shrinks this far, and then it scrolls.
const LEAST_SHRINK: f64 = 0.75;
/// No figure can lay itself out in less.
const LEAST_SHEET: [f64; 2] = [150.0, 110.0];

pub trait Drawable {
    /// Nothing, if there is nothing to show.
    fn figure(&self, sheet: Sheet) -> Option<Figure>;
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
pub struct DrawingProps {
    pub draw: Draw,
    #[prop_or_default]
    pub on_pick: Option<Callback<Pick>>,
    #[prop_or_default]
    pub on_point: Option<Callback<Option<Pick>>>,
    /// Told the sheet that the figure is given.
    #[prop_or_default]
    pub on_sheet: Option<Callback<Sheet>>,
}

#[component]
pub fn Drawing(props: &DrawingProps) -> Html {
    let frame = use_node_ref();
    let room = use_room(frame.clone());
    use_effect_with(room, {
        let on_sheet = props.on_sheet.clone();
        move |room| {
            if let (Some(tell), Some(room)) = (on_sheet, room) {
                tell.emit(sheet_in(*room));
            }
        }
    });
    let drawn = use_memo((props.draw.clone(), room), |(draw, room)| Drawn::new(draw, (*room)?));
    let onclick = props.on_pick.clone().map(|on_pick| {
        Callback::from(move |event: MouseEvent| {
            pick_at(&event).into_iter().for_each(|it| on_pick.emit(it))
        })
    });
    let on_point = props.on_point.as_ref();
    let onmouseover = on_point.map(|point| point.reform(|event: MouseEvent| pick_at(&event)));
    let onmouseleave = on_point.map(|point| point.reform(|_| None));
    html! {
        <div ref={frame} class="drawing">
            if let Some(drawn) = &*drawn {
                <div
                    class={drawn.scrolls.then_some("scroll")}
                    tabindex={drawn.scrolls.then_some("0")}
                    role="img"
                    aria-label={drawn.title.clone()}
                >
                    <svg
                        class="figure"
                        width={drawn.shown[0].to_string()}
                        height={drawn.shown[1].to_string()}
                        viewBox={drawn.view_box.clone()}
                        {onclick}
                        {onmouseover}
                        {onmouseleave}
                    >
                        <Kept html={drawn.nodes.clone()} />
                    </svg>
                </div>
            }
        </div>
    }
}

fn sheet_in(room: Room) -> Sheet {
    let scale = (room.font_size / FIGURE_FONT_SIZE)
        .min(room.width / LEAST_SHEET[0])
        .min(room.height / LEAST_SHEET[1]);
    Sheet { width: room.width / scale, height: room.height / scale, with_table: false }
}

fn pick_at(event: &Event) -> Option<Pick> {
    let selector = format!("[{}]", Pick::ATTRIBUTE);
    let target = event.target_dyn_into::<Element>()?.closest(&selector).ok()??;
    Pick::parse(&target.get_attribute(Pick::ATTRIBUTE)?)
}

/// A figure as elements of the page.
struct Drawn {
    title: String,
    view_box: String,
    /// Its width and height on the screen.
    shown: [f64; 2],
    scrolls: bool,
    nodes: Same<Html>,
}

impl Drawn {
    fn new(draw: &Draw, room: Room) -> Option<Self> {
        let sheet = sheet_in(room);
        let figure = draw.subject.figure(sheet)?;
        let [width, height] = figure.size;
        let to_fit_height = (sheet.height / height).min(1.0);
        let to_fit = to_fit_height.min(sheet.width / width);
        let scrolls = to_fit < LEAST_SHRINK;
        let shrink = if scrolls { to_fit_height.max(LEAST_SHRINK) } else { to_fit };
        let scale = shrink * room.width / sheet.width;
        Some(Self {
            title: figure.title,
            view_box: format!("0 0 {width:.1} {height:.1}"),
            shown: figure.size.map(|side| (side * scale).round()),
            scrolls,
            nodes: Same(Rc::new(figure.nodes.into_iter().map(svg_of).collect())),
        })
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
