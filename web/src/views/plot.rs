//! A figure of the registry, drawn from the lab's run and outcome.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use qpuzzle_core::solve::FigureId;
use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::sweep::Point;
use qpuzzle_figures::registry::listing;
use qpuzzle_figures::{Figure, Pick, Scene, Selection, Sheet};
use yew::prelude::*;

use super::sweeping::Points;
use crate::lab::{Lab, use_lab};
use crate::ui::{Draw, Drawable, FigureCard, Same, note};

/// How a figure's caption is shown under it.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Caption {
    #[default]
    None,
    Note,
    Narration,
    /// A screen reader follows it too.
    LiveNarration,
}

#[derive(Properties, PartialEq)]
pub struct PlotProps {
    pub figure: FigureId,
    #[prop_or_default]
    pub class: &'static str,
    /// On the timeline. Without it the figure shows the end, and a scrub does not redraw it.
    #[prop_or(f64::INFINITY)]
    pub position: f64,
    #[prop_or_default]
    pub selection: Selection,
    #[prop_or_default]
    pub points: Points,
    #[prop_or_default]
    pub legend: Option<Arc<Legend>>,
    #[prop_or_default]
    pub caption: Caption,
    /// The step that the caption tells of, while `position` is still gliding there.
    #[prop_or_default]
    pub narrated_step: Option<u32>,
    /// Shares a row with a caption that is a note.
    #[prop_or_default]
    pub aside: Html,
    #[prop_or_default]
    pub on_pick: Option<Callback<Pick>>,
    #[prop_or_default]
    pub on_point: Option<Callback<Option<Pick>>>,
    #[prop_or_default]
    pub children: Html,
}

/// Nothing, unless the lab's method declares the figure.
#[component]
pub fn Plot(props: &PlotProps) -> Html {
    let lab = use_lab();
    if props.figure != FigureId::Answer && !lab.setup.method.has_figure(props.figure) {
        return Html::default();
    }
    let subject = Subject {
        figure: props.figure,
        lab,
        position: props.position,
        selection: props.selection.clone(),
        points: props.points.clone(),
        legend: props.legend.clone(),
    };
    let told_at = props.narrated_step.map_or(props.position, f64::from);
    let words = || subject.caption_at(told_at);
    let caption = match props.caption {
        Caption::None => Html::default(),
        Caption::Note => html! {
            <div class="row spread small">{ note(&words()) }{ props.aside.clone() }</div>
        },
        Caption::Narration | Caption::LiveNarration => {
            let live = (props.caption == Caption::LiveNarration).then_some("polite");
            html! { <p class="narration" aria-live={live}>{ words() }</p> }
        }
    };
    html! {
        <FigureCard
            draw={Draw { fingerprint: subject.fingerprint(), subject: Rc::new(subject) }}
            class={props.class}
            on_pick={props.on_pick.clone()}
            on_point={props.on_point.clone()}
        >
            { caption }
            { props.children.clone() }
        </FigureCard>
    }
}

/// A figure's caption, for showing apart from it.
pub fn caption_of(lab: &Lab, figure: FigureId) -> String {
    let subject = Subject {
        figure,
        lab: lab.clone(),
        position: f64::INFINITY,
        selection: Selection::default(),
        points: Points::default(),
        legend: None,
    };
    subject.caption()
}

/// Owns all that a [`Scene`] borrows.
struct Subject {
    figure: FigureId,
    lab: Lab,
    position: f64,
    selection: Selection,
    points: Points,
    legend: Option<Arc<Legend>>,
}

impl Subject {
    fn scene<'a>(&'a self, points: &'a [&'a Point]) -> Scene<'a> {
        Scene {
            run: &self.lab.run,
            outcome: self.lab.outcome.as_deref(),
            position: self.position,
            selection: &self.selection,
            points,
            legend: self.legend.as_deref(),
        }
    }

    fn caption_at(&self, position: f64) -> String {
        listing(self.figure).caption(&Scene { position, ..self.scene(&self.points.all()) })
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.figure.hash(&mut hasher);
        self.lab.outcome.as_ref().map(Same::id).hash(&mut hasher);
        // Only a sweep's figure marks the run's settings. The others wait for the next outcome.
        if self.lab.outcome.is_none() || listing(self.figure).sweep.is_some() {
            self.lab.run.id().hash(&mut hasher);
        }
        self.position.to_bits().hash(&mut hasher);
        self.selection.hash(&mut hasher);
        self.points.hash(&mut hasher);
        self.legend.as_ref().map(Arc::as_ptr).hash(&mut hasher);
        hasher.finish()
    }
}

impl Drawable for Subject {
    fn figure(&self, sheet: Sheet) -> Option<Figure> {
        listing(self.figure).draw(sheet, &self.scene(&self.points.all()))
    }

    fn caption(&self) -> String {
        self.caption_at(self.position)
    }
}
