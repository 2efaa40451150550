//! Shows a figure at the width that it has, with its table and ways to save it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use qpuzzle_figures::{Figure, Node, Pick, Sheet};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;
use yew::virtual_dom::{VList, VTag, VText};

use super::files::{save_png, save_text};
use super::{Same, button, icon_button, table, toggle};

/// A way to draw a figure. It is drawn again only when `inputs` change.
#[derive(Clone)]
pub struct Draw {
    inputs: u64,
    draw: Rc<dyn Fn(Sheet) -> Figure>,
}

impl Draw {
    pub fn new<F: Fn(Sheet) -> Figure + 'static>(inputs: impl Hash, draw: F) -> Self {
        let mut hasher = DefaultHasher::new();
        (inputs, std::any::TypeId::of::<F>()).hash(&mut hasher);
        Self { inputs: hasher.finish(), draw: Rc::new(draw) }
    }

    /// The figure in a card with these classes.
    pub fn card(self, class: &'static str) -> Html {
        html! { <FigureView draw={self} {class} /> }
    }
}

impl PartialEq for Draw {
    fn eq(&self, other: &Self) -> bool {
        self.inputs == other.inputs
    }
}

pub fn svg_of(node: Node) -> Html {
    let mut tag = VTag::new(node.tag);
    for (name, value) in node.attributes {
        tag.add_attribute(name, value);
    }
    if !node.text.is_empty() {
        tag.add_child(VText::new(node.text).into());
    } else if !node.children.is_empty() {
        tag.add_child(
            VList::with_children(node.children.into_iter().map(svg_of).collect(), None).into(),
        );
    }
    tag.into()
}

/// Unless it `is_urgent`, the width comes after the next paint, so that the main figure shows first.
#[hook]
fn use_width(node: NodeRef, is_urgent: bool) -> i32 {
    let width = use_state_eq(|| 0);
    use_effect_with(node, {
        let width = width.setter();
        move |node| {
            let element = node.cast::<Element>();
            let measured = element.clone();
            let measure = move || {
                let (width, now) =
                    (width.clone(), measured.as_ref().map_or(0, Element::client_width));
                if is_urgent {
                    width.set(now)
                } else {
                    Timeout::new(0, move || width.set(now)).forget();
                }
            };
            let callback = Closure::<dyn Fn()>::new(measure);
            let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
            observer.iter().zip(&element).for_each(|(observer, element)| observer.observe(element));
            move || {
                observer.inspect(ResizeObserver::disconnect);
                drop(callback);
            }
        }
    });
    *width
}

#[derive(Properties, PartialEq)]
pub struct Props {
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

#[derive(Properties, PartialEq)]
struct KeptProps {
    html: Same<Html>,
}

/// Spares Yew from comparing a large tree that is still the same one.
#[component]
fn Kept(props: &KeptProps) -> Html {
    (*props.html).clone()
}

fn pick_at(event: &Event) -> Option<Pick> {
    let target =
        event.target_dyn_into::<Element>()?.closest(&format!("[{}]", Pick::ATTRIBUTE)).ok()??;
    Pick::parse(&target.get_attribute(Pick::ATTRIBUTE)?)
}

#[component]
pub fn FigureView(props: &Props) -> Html {
    let frame = use_node_ref();
    let (width, has_tools, has_table) = (
        use_width(frame.clone(), props.class.contains("lead")),
        use_state(|| false),
        use_state(|| false),
    );
    let sheet = Sheet { width: f64::from(width).max(200.0), with_table: *has_tools && *has_table };
    let drawn = use_memo((props.draw.clone(), sheet, width > 0), |(draw, sheet, is_measured)| {
        let mut figure = if *is_measured { (draw.draw)(*sheet) } else { Figure::default() };
        let nodes: Html = std::mem::take(&mut figure.nodes).into_iter().map(svg_of).collect();
        let rows = if sheet.with_table {
            table(&format!("{}, as a table", figure.title), &figure.table)
        } else {
            Html::default()
        };
        (figure, Same(Rc::new(nodes)), Same(Rc::new(rows)))
    });
    let (Figure { title, size: [wide, high], .. }, nodes, rows) = &*drawn;

    let flip = |state: &UseStateHandle<bool>| {
        let state = state.clone();
        Callback::from(move |_| state.set(!*state))
    };
    let saver = |label: &'static str| {
        let draw = props.draw.draw.clone();
        let save = move |_| {
            let figure = draw(Sheet { width: sheet.width.max(640.0), with_table: label == "CSV" });
            let words = figure
                .title
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty());
            let name =
                format!("{}.{label}", words.collect::<Vec<_>>().join("-")).to_ascii_lowercase();
            match label {
                "PNG" => save_png(name, figure),
                "SVG" => save_text(&name, &figure.to_svg()),
                _ => save_text(&name, &figure.table.to_csv()),
            }
        };
        button(label, save.into())
    };
    let onclick = props.on_pick.clone().map(|on_pick| {
        Callback::from(move |event: MouseEvent| {
            pick_at(&event).into_iter().for_each(|pick| on_pick.emit(pick))
        })
    });
    let onpointerover = props
        .on_point
        .as_ref()
        .map(|on_point| on_point.reform(|event: PointerEvent| pick_at(&event)));
    let onmouseleave = props.on_point.as_ref().map(|on_point| on_point.reform(|_| None));
    let overflows = *wide > sheet.width + 1.0 || *high > 560.0;
    html! {
        <figure class={classes!("card", props.class)} aria-label={title.clone()}>
            <div class="row spread">
                <h3>{ title }</h3>
                <span class="tools">{ icon_button("Table and saving", "M12 4v11m-4-4 4 4 4-4M5 19h14", Some(flip(&has_tools))) }</span>
            </div>
            if *has_tools {
                <div class="row small">{ toggle("Table", *has_table, flip(&has_table)) }{ for ["SVG", "PNG", "CSV"].map(saver) }</div>
            }
            <div ref={frame} class={classes!("drawing", overflows.then_some("scroll"))} tabindex={overflows.then_some("0")} role="img" aria-label={title.clone()}>
                <svg class="figure" width={wide.to_string()} height={high.to_string()} {onclick} {onpointerover} {onmouseleave}><Kept html={nodes.clone()} /></svg>
            </div>
            <Kept html={rows.clone()} />
            { props.children.clone() }
        </figure>
    }
}

/// A small figure on its own, outside any card.
pub fn thumbnail(figure: Figure) -> Html {
    let [width, height] = figure.size.map(|side| side.to_string());
    html! { <svg class="figure thumbnail" role="img" aria-label={figure.title} {width} {height}>{ for figure.nodes.into_iter().map(svg_of) }</svg> }
}
