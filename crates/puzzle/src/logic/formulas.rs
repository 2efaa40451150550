//! The grammar of Boolean formulas and of counts.

use super::MAX_DEPTH;
use super::names::Names;
use super::statement::{Connective, Expression, Item, Relation, Statement};
use super::tokens::{Cursor, Token, Word};

/// Loosest first.
const CONNECTIVES: [Connective; 5] =
    [Connective::Iff, Connective::Implies, Connective::Or, Connective::Xor, Connective::And];
const OPERATORS: &str = "an operator such as “and” or “or”";
const NUMBER_WORDS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

pub(super) fn too_deep() -> String {
    format!(
        "this nests more than {MAX_DEPTH} deep, which is the limit. Split it into several rules."
    )
}

pub(super) fn formula(words: &[Word], names: &mut Names) -> Result<Statement, String> {
    let mut cursor = Cursor::new(words);
    let expression = chain(&mut cursor, names, &CONNECTIVES, 0)?;
    cursor.finish(OPERATORS)?;
    if expression.depth() > MAX_DEPTH {
        return Err(too_deep());
    }
    Ok(Statement::Formula(expression))
}

/// Parts that are joined by the first of `connectives`, and hold only the tighter ones.
fn chain(
    cursor: &mut Cursor,
    names: &mut Names,
    connectives: &[Connective],
    depth: usize,
) -> Result<Expression, String> {
    let Some((&connective, tighter)) = connectives.split_first() else {
        return operand(cursor, names, depth);
    };
    let mut parts = vec![chain(cursor, names, tighter, depth)?];
    while cursor.skip(Token::Connective(connective))
        || (connective == Connective::Xor && cursor.skip(Token::Caret))
    {
        parts.push(chain(cursor, names, tighter, depth)?);
    }
    Ok(Expression::chain(connective, parts))
}

fn operand(cursor: &mut Cursor, names: &mut Names, depth: usize) -> Result<Expression, String> {
    if depth > MAX_DEPTH {
        return Err(too_deep());
    }
    if cursor.skip(Token::Not) {
        return Ok(Expression::Not(Box::new(operand(cursor, names, depth + 1)?)));
    }
    if cursor.skip(Token::Open) {
        let inner = chain(cursor, names, &CONNECTIVES, depth + 1)?;
        return cursor.close_bracket(OPERATORS).map(|()| inner);
    }
    match cursor.take_if(|word| matches!(word.token, Token::Name | Token::Constant(_))) {
        Some(Word { token: Token::Constant(value), .. }) => Ok(Expression::Constant(value)),
        Some(name) => names.position(name.text).map(Expression::Bit),
        None => Err(cursor.lacks("a name, “not” or “(”")),
    }
}

/// Whether the words start like `at most 2 of a, not b`. Otherwise “exactly” is somebody's variable.
pub(super) fn is_count(words: &[Word]) -> bool {
    let mut cursor = Cursor::new(words);
    count_relation(&mut cursor).is_some()
        && cursor.peek().is_some_and(|next| matches!(next.token, Token::Name | Token::Number(_)))
}

fn count_relation(cursor: &mut Cursor) -> Option<Relation> {
    if cursor.skip_spelled("exactly") {
        return Some(Relation::Equal);
    }
    let has_at = cursor.skip_spelled("at");
    if cursor.skip_spelled(if has_at { "most" } else { "atmost" }) {
        return Some(Relation::AtMost);
    }
    cursor.skip_spelled(if has_at { "least" } else { "atleast" }).then_some(Relation::AtLeast)
}

pub(super) fn count(words: &[Word], names: &mut Names) -> Result<Statement, String> {
    let mut cursor = Cursor::new(words);
    let relation = count_relation(&mut cursor).ok_or_else(|| cursor.lacks("“exactly”"))?;
    let number = cursor.take_if(|word| whole_number(word).is_some()).and_then(whole_number);
    let number = number.ok_or_else(|| cursor.lacks("a whole number"))?;
    if !cursor.skip_spelled("of") {
        return Err(cursor.lacks("“of” and a list of names"));
    }
    let is_bracketed = cursor.skip(Token::Open);
    let mut items = Vec::new();
    loop {
        let value = !cursor.skip(Token::Not);
        let name = cursor.take_if(|word| word.token == Token::Name);
        let name = name.ok_or_else(|| cursor.lacks("a name"))?;
        items.push(Item { bit: names.position(name.text)?, value });
        let starts_item = |next: Word| matches!(next.token, Token::Name | Token::Not);
        if !cursor.skip(Token::Comma) && !cursor.peek().is_some_and(starts_item) {
            break;
        }
    }
    if is_bracketed {
        cursor.close_bracket("a comma")?;
    }
    cursor.finish("a comma and another name")?;
    Ok(Statement::Count { relation, number, items })
}

fn whole_number(word: Word) -> Option<u32> {
    let spelled = (0..).zip(NUMBER_WORDS).find(|(_, it)| it.eq_ignore_ascii_case(word.text));
    word.text.parse().ok().or(spelled.map(|(number, _)| number))
}
