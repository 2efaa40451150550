//! The grammar of polynomials, and of the rules that compare two of them.

use super::MAX_DEPTH;
use super::formulas::too_deep;
use super::names::Names;
use super::polynomial::{Polynomial, count_work};
use super::statement::Statement;
use super::tokens::{Cursor, Token, Word};

const OPERATORS: &str = "+, - or *";
/// Sums of such weights stay exact.
const MAX_RULE_WEIGHT: f64 = 1e9;
const OBJECTIVE_WEIGHTS: std::ops::RangeInclusive<f64> = 1e-15..=1e15;

pub(super) struct SumReader<'r, 'w, 'a> {
    cursor: Cursor<'w, 'a>,
    names: &'r mut Names,
    /// The terms that the whole text has multiplied out so far.
    work: &'r mut usize,
}

impl<'r, 'w, 'a> SumReader<'r, 'w, 'a> {
    pub fn new(words: &'w [Word<'a>], names: &'r mut Names, work: &'r mut usize) -> Self {
        Self { cursor: Cursor::new(words), names, work }
    }

    pub fn objective(mut self) -> Result<Polynomial, String> {
        let polynomial = self.sum(0)?;
        self.cursor.finish(OPERATORS)?;
        if !polynomial.terms.iter().all(|term| OBJECTIVE_WEIGHTS.contains(&term.weight.abs())) {
            return Err(
                "a weight must be between 1e-15 and 1e15 in size. Scale the weights.".into()
            );
        }
        Ok(polynomial)
    }

    pub fn comparison(mut self) -> Result<Statement, String> {
        let left = self.side()?;
        let word = self.cursor.take_if(|word| matches!(word.token, Token::Relation(_)));
        let Some(Word { token: Token::Relation(relation), .. }) = word else {
            return Err(self.cursor.lacks("+, -, =, <= or >="));
        };
        let right = self.side()?;
        if self.cursor.peek().is_some_and(|word| matches!(word.token, Token::Relation(_))) {
            return Err(
                "a rule makes one comparison. Write the second as a rule of its own.".into()
            );
        }
        self.cursor.finish("+ or -")?;
        Ok(Statement::Comparison { left, relation, right })
    }

    fn side(&mut self) -> Result<Polynomial, String> {
        let side = self.sum(0)?;
        for term in &side.terms {
            if term.bits.len() > 1 {
                return Err("a rule cannot multiply two variables. Give the pair a name of its \
                            own, with a rule such as “p <-> a and b”."
                    .into());
            }
            if term.weight.abs() > MAX_RULE_WEIGHT {
                return Err(
                    "a number in a rule may be 1,000,000,000 at most. Use a larger unit.".into()
                );
            }
            if term.weight.fract() != 0.0 {
                return Err(format!(
                    "a rule takes whole numbers, not {}. Multiply both sides to make them whole.",
                    term.weight.abs()
                ));
            }
        }
        Ok(side)
    }

    fn sum(&mut self, depth: usize) -> Result<Polynomial, String> {
        let mut sum = self.product(depth)?;
        // The sign is left for the product's first factor to read.
        while self
            .cursor
            .peek()
            .is_some_and(|word| matches!(word.token, Token::Plus | Token::Minus))
        {
            sum.add(self.product(depth)?)?;
        }
        // Each bracket round a long sum goes through all of it again.
        count_work(self.work, if depth > 0 { sum.terms.len() } else { 0 })?;
        Ok(sum.collected())
    }

    fn product(&mut self, depth: usize) -> Result<Polynomial, String> {
        let mut product = self.factor(depth)?;
        let mut divisor = 1.0;
        loop {
            let starts_factor = |word: Word| matches!(word.token, Token::Name | Token::Open);
            if self.cursor.skip(Token::Over) {
                divisor *= self.divisor()?;
            } else if self.cursor.skip(Token::Times)
                || self.cursor.peek().is_some_and(starts_factor)
            {
                product = product.times(&self.factor(depth)?, self.work)?;
            } else {
                return Ok(product.scaled(f64::recip(divisor)));
            }
        }
    }

    fn divisor(&mut self) -> Result<f64, String> {
        let is_divisor = |word: Word| matches!(word.token, Token::Number(number) if number > 0.0);
        match self.cursor.take_if(is_divisor).map(|word| word.token) {
            Some(Token::Number(number)) => Ok(number),
            _ => Err(self.cursor.lacks("a number above 0")),
        }
    }

    /// Signs, then an operand, then perhaps `^2`.
    fn factor(&mut self, depth: usize) -> Result<Polynomial, String> {
        let mut sign = 1.0;
        while let Some(word) =
            self.cursor.take_if(|it| matches!(it.token, Token::Plus | Token::Minus))
        {
            sign *= if word.token == Token::Minus { -1.0 } else { 1.0 };
        }
        let mut factor = self.operand(depth)?;
        if self.cursor.skip(Token::Caret) || self.cursor.skip(Token::Power) {
            if !self.cursor.skip(Token::Number(2.0)) {
                return Err(self.cursor.lacks("2, which is the only power"));
            }
            factor = factor.times(&factor, self.work)?;
        }
        Ok(factor.scaled(sign))
    }

    fn operand(&mut self, depth: usize) -> Result<Polynomial, String> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if self.cursor.skip(Token::Open) {
            let inner = self.sum(depth + 1)?;
            return self.cursor.close_bracket(OPERATORS).map(|()| inner);
        }
        match self.cursor.take_if(|word| matches!(word.token, Token::Name | Token::Number(_))) {
            Some(Word { token: Token::Number(number), .. }) => Ok(Polynomial::constant(number)),
            Some(name) => self.names.position(name.text).map(Polynomial::bit),
            None => Err(self.cursor.lacks("a number, a name or “(”")),
        }
    }
}
