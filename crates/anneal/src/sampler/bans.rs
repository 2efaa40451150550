//! The flips that a tabu search has banned, filed by the step at which each is free again.

const NONE: u32 = u32::MAX;

/// A ban lasts for at most half as many steps as there are variables, so a ring of lists is enough.
/// Lifting the bans of one step then takes no look at the others.
#[derive(Clone, Debug)]
pub(super) struct Bans {
    /// For each step, the variable that was last filed under it.
    heads: Vec<u32>,
    /// For each banned variable, the one that was filed before it.
    links: Vec<u32>,
}

impl Bans {
    pub fn new(variables: usize) -> Self {
        let ring = (variables / 2 + 1).next_power_of_two();
        Self { heads: vec![NONE; ring], links: vec![NONE; variables] }
    }

    #[inline]
    fn head(&mut self, step: u64) -> &mut u32 {
        let place = step as usize & (self.heads.len() - 1);
        &mut self.heads[place]
    }

    #[inline]
    pub fn add(&mut self, variable: usize, until: u64) {
        self.links[variable] = std::mem::replace(self.head(until), variable as u32);
    }

    /// It must be called at every step.
    #[inline]
    pub fn lift(&mut self, step: u64, mut allow: impl FnMut(usize)) {
        let mut variable = std::mem::replace(self.head(step), NONE);
        while variable != NONE {
            allow(variable as usize);
            variable = self.links[variable as usize];
        }
    }
}
