//! A graph as the methods see it: a colouring has rules, and a cut has an objective.

use super::search::ColourSearch;
use super::{Edge, Goal, Graph};
use crate::scoring::quoted;
use crate::{
    Choice, Domain, Habits, Labels, Objective, Overlaps, Problem, Rules, Scoring, Searcher, Sense,
    Variable,
};

impl Graph {
    /// Each node's colour, with 0 for none or several. In a cut, each node's side.
    pub(super) fn values_of(&self, filling: &[Choice]) -> Vec<u8> {
        let mut values: Vec<u8> = self.nodes().iter().map(|node| node.given.unwrap_or(0)).collect();
        let mut is_chosen = vec![false; values.len()];
        for choice in filling.iter().filter(|choice| choice.variable.tag < self.nodes().len()) {
            let node = choice.variable.tag;
            values[node] = if is_chosen[node] { 0 } else { choice.value };
            is_chosen[node] = true;
        }
        values
    }

    /// The checker.
    pub(super) fn is_solved_by(&self, values: &[u8]) -> bool {
        let allowed = self.colours().map_or(0..=1, |colours| 1..=colours);
        let mut nodes = self.nodes().iter().zip(values);
        values.len() == self.nodes().len()
            && nodes.all(|(node, value)| {
                allowed.contains(value) && node.given.is_none_or(|it| it == *value)
            })
            && (self.colours().is_none() || self.clashes(values).next().is_none())
    }

    /// An edge is cut where x + y − 2xy is 1, and the energy is minus the cut.
    fn cut_rules(&self) -> Rules {
        let nodes = self.nodes().len();
        let mut objective = Objective { linear: vec![0.0; nodes], ..Objective::default() };
        for &Edge { ends: [first, second], weight } in self.edges() {
            objective.linear[first] -= weight;
            objective.linear[second] -= weight;
            objective.pairs.push((first as u32, second as u32, 2.0 * weight));
        }
        let side = |node| Variable { domain: Domain::Bit, cells: vec![node], tag: node };
        Rules {
            variables: (0..nodes).map(side).collect(),
            rules: Vec::new(),
            objective: Some(objective.into()),
        }
    }
}

impl Problem for Graph {
    fn rules(&self) -> Rules {
        self.colours().map_or_else(|| self.cut_rules(), |colours| self.colouring_rules(colours))
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.is_solved_by(&self.values_of(filling))
    }

    fn name_of(&self, variable: &Variable) -> String {
        self.nodes().get(variable.tag).map(|node| node.name.clone()).unwrap_or_default()
    }

    fn to_text(&self) -> String {
        self.spelled()
    }

    fn qubit_order(&self, is_pruned: bool) -> &'static str {
        match (self.colours(), is_pruned) {
            (None, _) => "one for each node in order, which is its side of the cut",
            (Some(_), false) => "nodes with no given colour in order, colour c as c - 1 in binary",
            (Some(_), true) => {
                "nodes with no given colour in order, each the rank, from 0, of its colour among \
                 those that its given neighbours allow"
            }
        }
    }

    fn energy_formula(&self) -> &'static str {
        match (self.colours(), self.parts.penalty) {
            (None, _) => "H = −(the cut) = −Σ edges weight · (q + q′ − 2 · q · q′)",
            (Some(_), None) => "H = A · Σ nodes (1 − Σ q)² + B · Σ edges Σ colours q · q′",
            (Some(_), Some(_)) => "H = penalty · (Σ nodes (1 − Σ q)² + Σ edges Σ colours q · q′)",
        }
    }

    fn habits(&self) -> Habits {
        Habits {
            is_searched: self.is_searched,
            is_often_impossible: self.colours().is_some(),
            ..Habits::default()
        }
    }

    fn scoring(&self) -> Option<Scoring> {
        (self.parts.goal == Some(Goal::MaxCut)).then_some(Scoring {
            name: "cut",
            sense: Sense::Maximise,
            shift: 0.0,
        })
    }

    fn labels(&self) -> Option<&dyn Labels> {
        Some(self)
    }

    fn solution_noun(&self) -> &'static str {
        if self.colours().is_some() { "colouring" } else { "solution" }
    }

    fn overlaps(&self) -> Option<&dyn Overlaps> {
        self.colours().and(Some(self))
    }

    fn obstacle(&self) -> Option<String> {
        self.given_clash()
    }

    fn way_out(&self) -> Option<String> {
        self.crowded_nodes(self.colours()?)
    }

    fn own_searcher(&self) -> Option<Box<dyn Searcher>> {
        Some(Box::new(ColourSearch::new(self, self.colours()?)))
    }
}

impl Labels for Graph {
    /// `A=2` is the bit that gives A colour 2.
    fn label_of(&self, choice: &Choice) -> String {
        let name = self.name_of(&choice.variable);
        let label =
            if self.colours().is_some() { format!("{name}={}", choice.value) } else { name };
        quoted(&label)
    }
}

impl Overlaps for Graph {
    fn overlap(&self, first: &Choice, second: &Choice) -> bool {
        let [a, b] = [first.variable.tag, second.variable.tag];
        let joins_them = |edge: &Edge| edge.ends == [a, b] || edge.ends == [b, a];
        a == b || (first.value == second.value && self.edges().iter().any(joins_them))
    }
}
