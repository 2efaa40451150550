//! Class lists and variants. tests/python/test_homework.py assigns and marks a whole class.

use qpuzzle_course::check::check;
use qpuzzle_course::homework::{Assignment, HomeworkSheet, roster};
use qpuzzle_course::judge::{Grade, Judge};
use qpuzzle_course::{Facts, Lesson};

fn ids(list: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    roster::read(list.as_ref(), None).map(|roster| roster.ids).map_err(|error| error.to_string())
}

#[test]
fn a_class_list_is_read_as_spreadsheets_save_it() {
    let wanted = ["007", "20261234567890123456", "ab-12É"].map(String::from).to_vec();
    let with_rows = |head: &str, row: fn(&str) -> String| {
        head.to_owned() + &wanted.iter().map(|id| row(id)).collect::<String>()
    };
    let tabbed = with_rows("\u{feff}Name\tStudent ID\r\n", |id| format!("A, B\t{id}\r\n"));
    for list in [
        with_rows("", |id| format!("{id}\n")).into_bytes(),
        with_rows("", |id| format!("Some One,{id}\r")).into_bytes(),
        with_rows("\u{feff}id\r\n", |id| format!(" {id} \r\n\r\n")).into_bytes(),
        with_rows("Matrikelnummer\n", |id| format!("=\"{id}\",,\n")).into_bytes(),
        with_rows("sep=;\nName;Group;ID number\n", |id| format!("\"B, A\";1;{id}\n;;\n"))
            .into_bytes(),
        with_rows("First name,Email address,student_id\n", |id| format!("A,a{id}@x,'{id}\n"))
            .into_bytes(),
        with_rows("", |id| format!("{id},Ann,Student\n")).into_bytes(),
        with_rows("Physics 2, spring\nID;Name\n", |id| format!("{id};Ann\n")).into_bytes(),
        format!("No,Name,Kennung\n1,A,{}\n2,B,{}\n3,C,{}\n", wanted[0], wanted[1], wanted[2])
            .into_bytes(),
        with_rows("Physik 2\nStand 2.1.2027\nName,Kennung\n", |id| format!("Ann,{id}\n"))
            .into_bytes(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(ids(&list), Ok(wanted.clone()), "{}", String::from_utf8_lossy(&list));
    }
    assert_eq!(ids("ada\nbo2\ncy3\n").unwrap(), ["ada", "bo2", "cy3"]);
    assert_eq!(ids("ada\nbo\ncy\n").unwrap(), ["ada", "bo", "cy"]);
}

#[test]
fn a_doubtful_class_list_is_refused_with_the_reason() {
    for (list, reason) in [
        (&b"id\n12\n\n13\n12\n"[..], "Line 5: the id “12” is also on line 2."),
        (
            b"id\n1\n2.02612E+19\n",
            "Line 3: the id “2.02612E+19” is a long number that a spreadsheet",
        ),
        (
            b"11,17\n12,18\n",
            "More than one column could hold the ids. Say which with --id-column: 1 for",
        ),
        (b"id\nAndr\xe9\n", "Save the list as CSV in UTF-8."),
        (b"PK\x03\x04\0\0", "Save the class list as CSV"),
        (b"1,\"Ann\n2,Bob\n", "Line 1: a quotation mark is not closed."),
        (b"id\n", "no students"),
        (format!("a{}z\nb\n", ",".repeat(2000)).as_bytes(), "limit of 1000 columns"),
        ("a,b\n".repeat(6000).as_bytes(), "limit of 5000 students"),
    ] {
        let error = ids(list).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(roster::read(b"1,17\n2,18\n", Some("2")).unwrap().ids, ["17", "18"]);
    assert_eq!(
        roster::read(b"a,b\n1,2\n3,\n", Some("B")).unwrap().notices,
        ["Line 3 has no id, so it gets no link."]
    );
}

#[test]
fn no_line_of_a_class_list_is_left_out_unsaid() {
    let uneven = roster::read(b"ann@x.edu\nbo@x.edu\ncy@x.edu,late\ndi@x.edu", Some("1")).unwrap();
    assert_eq!(uneven.ids, ["ann@x.edu", "bo@x.edu", "cy@x.edu", "di@x.edu"]);
    assert_eq!(
        roster::read(b"ann\ncy,late\ndi\n", Some("1")).unwrap().notices,
        ["Line 1, “ann”, is taken as a title, not an id."]
    );
}

fn class(sheet: HomeworkSheet, size: usize) -> Vec<Lesson> {
    let lesson =
        |student: usize| Assignment::new(sheet, &student.to_string(), "x").lesson().unwrap();
    (0..size).map(lesson).collect()
}

#[test]
fn every_variant_is_a_sound_lesson() {
    for sheet in HomeworkSheet::ALL {
        for lesson in class(sheet, 40) {
            let flaws = check(&lesson, &Facts::default());
            assert!(flaws.iter().all(|flaw| !flaw.is_error()), "{flaws:?}");
        }
    }
}

#[test]
fn a_neighbours_answers_earn_almost_nothing() {
    for sheet in HomeworkSheet::ALL {
        let class = class(sheet, 200);
        let facts = Facts::default();
        for step in 0..class[0].steps.len() {
            let judges: Vec<Judge> =
                class.iter().map(|it| Judge::of(it, step, &facts).unwrap()).collect();
            let passes = |pair: &&[Judge]| {
                let copied = pair[0].model_answer().unwrap().unwrap();
                pair[1].feedback(&copied).unwrap().grade == Grade::Right
            };
            let copied = judges.windows(2).filter(passes).count();
            assert!(copied <= 12, "{copied} of 199 on “{}”", class[0].steps[step].title);
        }
    }
}

#[test]
fn a_variant_depends_on_the_secret_and_the_id_alone() {
    // The first 16 digits of `printf 'owl\0grover\0A007\0' | sha256sum`.
    assert_eq!(Assignment::new(HomeworkSheet::Grover, "A007", "owl").variant, 0x64be82df4ac82e4b);
}
