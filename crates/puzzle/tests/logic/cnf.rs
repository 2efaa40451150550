use qpuzzle_puzzle::exact::{Counter, FULL_BUDGET};
use qpuzzle_puzzle::logic::Logic;
use qpuzzle_puzzle::{Fit, Kind, TextError};

use super::{assert_reads_back, solutions};

fn read(text: &str) -> Result<Logic, TextError> {
    let reader = &Logic::FILES[0];
    assert_eq!((reader.fit)(text.into()), Fit::Sure, "{text}");
    let logic = (reader.read)(text.into())?.puzzles.remove(0);
    assert_reads_back(&logic);
    Ok(logic)
}

#[test]
fn clauses_are_read_however_they_are_laid_out() {
    for text in [
        "p cnf 3  3\n 1 2 0\n-1 0\n-2 -3 0\n%\n0\n\n",
        "c a note\r\ncanother\r\np cnf 3 3\r\n1 2 0 -1 0\r\nc between\r\n-2\r\n-3 0\r\n0\r\n",
        "P CNF 3 3\r1\t2\t0\r−1 0\r-2 -3",
    ] {
        let logic = read(text).unwrap();
        assert_eq!(logic.names(), ["x1", "x2", "x3"]);
        assert_eq!(solutions(&logic), ["010"], "{text}");
    }
}

#[test]
fn variables_are_in_numerical_order_whether_or_not_they_are_used() {
    assert_eq!(solutions(&read("p cnf 3 2\n3 0\n-1 0").unwrap()), ["001", "011"]);
    assert_eq!(solutions(&read("p cnf 1 0").unwrap()), ["0", "1"]);
    assert!(solutions(&read("p cnf 1 2\n1 0\n0").unwrap()).is_empty());
}

#[test]
fn a_damaged_file_is_refused() {
    for (text, start) in [
        ("p cnf 3 3\n1 2 0\n-1 0", "Line 1: this line promises 3 clauses, but the file has 2"),
        ("p cnf 2 1\n1 -3 0", "Line 2: there is no variable -3"),
        ("p cnf 2 1\n1 x 0", "Line 2: “x” is not a literal"),
        ("p cnf 2", "Line 1: “p cnf 2” should be"),
        ("p cnf 999999999 1\n1 0", "Line 1: a formula has 1 to 5000 variables"),
        ("p wcnf 2 1 9\n9 1 2 0", "Clauses with weights"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

/// With as many holes as pigeons there are n! ways, and with one fewer there is none.
#[test]
fn pigeons_are_counted_into_their_holes() {
    let ways = |pigeons: usize, holes: usize| {
        let sits = |pigeon: usize, hole: usize| pigeon * holes + hole + 1;
        let mut clauses = Vec::new();
        for pigeon in 0..pigeons {
            clauses.push(
                (0..holes).map(|hole| format!("{} ", sits(pigeon, hole))).collect::<String>(),
            );
            for (other, hole) in (0..pigeon).flat_map(|it| (0..holes).map(move |hole| (it, hole))) {
                clauses.push(format!("-{} -{} ", sits(pigeon, hole), sits(other, hole)));
            }
        }
        let text = format!("p cnf {} {}\n{}0", pigeons * holes, clauses.len(), clauses.join("0\n"));
        let count = Counter::new(&read(&text).unwrap(), FULL_BUDGET).finish();
        assert!(count.finished);
        u64::try_from(count.solutions).unwrap()
    };
    assert_eq!([ways(7, 7), ways(8, 7)], [5040, 0]);
}
