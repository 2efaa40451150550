//! A colouring as rules, and the reasons why there may be none.

use super::{Edge, Graph};
use crate::{Condition, Domain, Formula, Penalty, Rule, Rules, Variable};

/// A search for nodes that all touch one another starts from this many of the busiest.
const CLIQUE_STARTS: usize = 50;
/// A longer list of nodes would not help a reader.
const MOST_NAMED: usize = 8;

impl Graph {
    /// Each open node has a colour that no given neighbour has, and differs from its open ones.
    pub(super) fn colouring_rules(&self, colours: u8) -> Rules {
        let penalty_or = |usual| self.parts.penalty.map_or(usual, Penalty::Given);
        let neighbours = self.neighbours();
        let mut lowered = Rules::default();
        let mut variable_of = vec![None; self.nodes().len()];
        for (variable, node) in self.open_nodes().enumerate() {
            variable_of[node] = Some(variable);
            let domain = Domain::UpTo(colours);
            lowered.variables.push(Variable { domain, cells: vec![node], tag: node });
            let mut values: Vec<u8> = domain.values().collect();
            for &neighbour in &neighbours[node] {
                values.retain(|&colour| self.nodes()[neighbour].given != Some(colour));
            }
            let claim = match values.len() < colours.into() {
                true => "has a colour that no given neighbour has",
                false => "has a colour",
            };
            lowered.rules.push(Rule {
                name: format!("{} {claim}", self.nodes()[node].name),
                cells: vec![node],
                condition: Condition::Allowed { variable, values },
                penalty: penalty_or(Penalty::A),
            });
        }
        for edge in self.edges() {
            let condition = match edge.ends.map(|end| variable_of[end]) {
                [Some(first), Some(second)] => Condition::Different([first, second]),
                _ if self.is_given_clash(edge) => Condition::Formula(Formula::any(Vec::new())),
                _ => continue,
            };
            let [first, second] = self.names_of(edge);
            lowered.rules.push(Rule {
                name: format!("{first} ≠ {second}"),
                cells: edge.ends.into(),
                condition,
                penalty: penalty_or(Penalty::B),
            });
        }
        lowered
    }

    pub(super) fn names_of(&self, edge: &Edge) -> [&str; 2] {
        edge.ends.map(|end| self.nodes()[end].name.as_str())
    }

    fn is_given_clash(&self, edge: &Edge) -> bool {
        let [first, second] = edge.ends.map(|end| self.nodes()[end].given);
        first.is_some() && first == second
    }

    pub(super) fn given_clash(&self) -> Option<String> {
        let edge = self.edges().iter().find(|edge| self.is_given_clash(edge))?;
        let [first, second] = self.names_of(edge);
        Some(format!("{first} and {second} are neighbours, and are given the same colour"))
    }

    /// Names more nodes than there are colours that all touch one another, if such are easy to find.
    pub(super) fn crowded_nodes(&self, colours: u8) -> Option<String> {
        let needed = usize::from(colours) + 1;
        if needed > MOST_NAMED {
            return None;
        }
        let neighbours = self.neighbours();
        let mut busiest: Vec<usize> = (0..neighbours.len()).collect();
        tiny_sort::stable::sort_by_key(&mut busiest, |&node| usize::MAX - neighbours[node].len());
        let grown = |&start: &usize| {
            let mut clique = vec![start];
            for &candidate in &neighbours[start] {
                let touches = |member: &usize| neighbours[candidate].contains(member);
                if clique.len() < needed && clique.iter().all(touches) {
                    clique.push(candidate);
                }
            }
            (clique.len() == needed).then_some(clique)
        };
        let clique = busiest.iter().take(CLIQUE_STARTS).find_map(grown)?;
        let members = (0..neighbours.len()).filter(|node| clique.contains(node));
        let names: Vec<&str> = members.map(|node| self.nodes()[node].name.as_str()).collect();
        let (last, others) = names.split_last()?;
        Some(format!(
            "{} and {last} are neighbours of one another, so they need {needed} colours",
            others.join(", ")
        ))
    }
}
