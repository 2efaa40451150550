//! Small random rules of every condition, as a problem of no kind.

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::Union;
use qpuzzle_puzzle::{
    Addend, Choice, Condition, Domain, Formula, Literal, Operation, Penalty, Problem, Rule, Rules,
    Sum, Variable,
};

#[derive(Clone, Debug)]
pub struct Bare(pub Rules);

impl Bare {
    /// By brute force, in order.
    pub fn solutions(&self) -> Vec<Vec<u8>> {
        let mut all = vec![Vec::new()];
        for variable in &self.0.variables {
            let longer = |start: &Vec<u8>| -> Vec<Vec<u8>> {
                variable.domain.values().map(|value| [&start[..], &[value]].concat()).collect()
            };
            all = all.iter().flat_map(longer).collect();
        }
        all.retain(|values| self.is_kept_by(values));
        all
    }

    /// A filling's value for each variable, unless it gives a digit none or several.
    pub fn values_of(&self, filling: &[Choice]) -> Option<Vec<u8>> {
        let value_of = |variable: &Variable| {
            let own: Vec<_> = filling.iter().filter(|it| it.variable == *variable).collect();
            match own[..] {
                [] if variable.domain == Domain::Bit => Some(0),
                [only] => Some(only.value),
                _ => None,
            }
        };
        self.0.variables.iter().map(value_of).collect()
    }

    fn is_kept_by(&self, values: &[u8]) -> bool {
        self.0.rules.iter().all(|rule| holds(&rule.condition, values))
    }
}

/// Straight from each condition's definition, and not from `may_hold`, which is under test.
fn holds(condition: &Condition, values: &[u8]) -> bool {
    let held = |literals: &[Literal]| {
        literals.iter().filter(|literal| values[literal.position()] == literal.value).count()
    };
    match condition {
        Condition::Allowed { variable, values: allowed } => allowed.contains(&values[*variable]),
        Condition::Different([a, b]) => values[*a] != values[*b],
        Condition::Listed { bits, rows } => {
            rows.contains(&bits.iter().map(|&bit| values[bit] == 1).collect())
        }
        Condition::Count { literals, exactly, .. } => held(literals) == *exactly as usize,
        Condition::Odd(literals) => held(literals) % 2 == 1,
        Condition::Apart(pairs) => pairs.iter().all(|pair| held(pair) < 2),
        Condition::Formula(formula) => is_true(formula, values),
        Condition::Sum(sum) => {
            let counted = sum.addends.iter().filter(|it| (values[it.bit] == 1) == it.value);
            let total: i64 = counted.map(|addend| addend.weight).sum();
            if sum.is_exact { total == sum.bound } else { total <= sum.bound }
        }
    }
}

fn is_true(formula: &Formula, values: &[u8]) -> bool {
    let held = |parts: &[Formula]| parts.iter().filter(|part| is_true(part, values)).count();
    formula.is_negated
        != match &formula.operation {
            Operation::Bit(bit) => values[*bit] == 1,
            Operation::All(parts) => held(parts) == parts.len(),
            Operation::Odd(parts) => held(parts) % 2 == 1,
        }
}

impl Problem for Bare {
    fn rules(&self) -> Rules {
        self.0.clone()
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.values_of(filling).is_some_and(|values| self.is_kept_by(&values))
    }

    fn name_of(&self, variable: &Variable) -> String {
        format!("v{}", variable.tag)
    }

    fn to_text(&self) -> String {
        String::new()
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "the variables in order"
    }

    fn energy_formula(&self) -> &'static str {
        "H = Σ broken rules"
    }
}

/// Up to five variables and three rules. Domains of 3 and 5 values leave spare codes.
pub fn problems() -> impl Strategy<Value = Bare> {
    let domain = prop_oneof![Just(Domain::Bit), (1..=5_u8).prop_map(Domain::UpTo)];
    let is_small = |domains: &Vec<Domain>| {
        domains.iter().map(|domain| domain.values().len()).sum::<usize>() <= 12
    };
    vec(domain, 1..=5).prop_filter("too many states", is_small).prop_flat_map(|domains| {
        let rules = vec(rule(&domains), 0..=3);
        let variable = |(tag, domain)| Variable { domain, cells: Vec::new(), tag };
        let variables: Vec<_> = domains.into_iter().enumerate().map(variable).collect();
        rules.prop_map(move |rules| {
            Bare(Rules { variables: variables.clone(), rules, objective: None })
        })
    })
}

fn rule(domains: &[Domain]) -> impl Strategy<Value = Rule> + use<> {
    (condition(domains), select(vec![Penalty::A, Penalty::B])).prop_map(|(condition, penalty)| {
        Rule { name: "a rule".into(), cells: Vec::new(), condition, penalty }
    })
}

/// Any condition that these variables allow.
fn condition(domains: &[Domain]) -> impl Strategy<Value = Condition> + use<> {
    let (bits, digits): (Vec<usize>, Vec<usize>) =
        (0..domains.len()).partition(|&at| domains[at] == Domain::Bit);
    let literals_of = |(at, domain): (usize, &Domain)| {
        domain.values().filter(|&value| value > 0).map(move |value| Literal::new(at, value))
    };
    let literals: Vec<Literal> = domains.iter().enumerate().flat_map(literals_of).collect();
    let some_literals = subsequence(literals.clone(), 0..=literals.len().min(5));
    let count = |(literals, exactly)| Condition::Count { literals, exactly, counted: "sum".into() };
    let apart = |mut pairs: Vec<[Literal; 2]>| {
        pairs.retain(|[a, b]| a.variable != b.variable);
        Condition::Apart(pairs)
    };
    let mut options = vec![
        (some_literals.clone(), 0..=3_u32).prop_map(count).boxed(),
        some_literals.prop_map(Condition::Odd).boxed(),
        vec([select(literals.clone()), select(literals)], 0..=5).prop_map(apart).boxed(),
    ];
    if !bits.is_empty() {
        options.push(formula(bits.clone()).prop_map(Condition::Formula).boxed());
        options.push(sum(bits.clone()).boxed());
        options.push(listed(bits).boxed());
    }
    options.extend(digits.iter().map(|&digit| allowed(digit, domains[digit]).boxed()));
    if digits.len() >= 2 {
        let two = subsequence(digits, 2).prop_shuffle();
        options.push(two.prop_map(|two| Condition::Different([two[0], two[1]])).boxed());
    }
    Union::new(options)
}

/// With no value, some, or all.
fn allowed(variable: usize, domain: Domain) -> impl Strategy<Value = Condition> {
    let values = subsequence(domain.values().collect::<Vec<_>>(), 0..=domain.values().len());
    values.prop_map(move |values| Condition::Allowed { variable, values })
}

/// With no row, one, or several.
fn listed(bits: Vec<usize>) -> impl Strategy<Value = Condition> {
    let most = bits.len();
    subsequence(bits, 1..=most).prop_shuffle().prop_flat_map(|bits| {
        let rows = btree_set(vec(any::<bool>(), bits.len()), 0..=3.min(1 << bits.len()));
        rows.prop_map(move |rows| Condition::Listed {
            bits: bits.clone(),
            rows: rows.into_iter().collect(),
        })
    })
}

/// With repeated bits, and with operations of no part or one.
fn formula(bits: Vec<usize>) -> impl Strategy<Value = Formula> {
    let signed = |(operation, is_negated)| Formula { operation, is_negated };
    let leaf = (select(bits).prop_map(Operation::Bit), any::<bool>()).prop_map(signed);
    leaf.prop_recursive(3, 8, 4, move |part| {
        let parts = vec(part, 0..=4);
        let operation =
            prop_oneof![parts.clone().prop_map(Operation::All), parts.prop_map(Operation::Odd)];
        (operation, any::<bool>()).prop_map(signed)
    })
}

fn sum(bits: Vec<usize>) -> impl Strategy<Value = Condition> {
    let addend = (select(bits), any::<bool>(), -6..=6_i64);
    let addend = addend.prop_map(|(bit, value, weight)| Addend { bit, value, weight });
    (vec(addend, 0..=5), -4..=9_i64, any::<bool>())
        .prop_map(|(addends, bound, is_exact)| Condition::Sum(Sum::new(addends, bound, is_exact)))
}
