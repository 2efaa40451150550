#![no_main]

use qpuzzle_core::hardware::{self, Allowance, Next, Reply};
use qpuzzle_core::{Run, input, saved};

// Each line is the body of the next reply. A first byte below 32 turns it into a failure.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = input::read(&input::decode(bytes));
    for solver in ["dwave", "dwave-hybrid"] {
        let mut run = Run::preset("tiny-3").unwrap();
        run.set("solver", solver).unwrap();
        let mut session = hardware::solve(run.clone(), Allowance::default(), 0);
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let result = loop {
            if let Next::Done(result) = session.resume().unwrap() {
                break result;
            }
            session.supply(lines.next().map_or(Reply::Lost("the end".into()), reply));
        };
        if let Some(receipt) = result.as_ref().ok().and_then(|outcome| outcome.receipt()) {
            input::read(&saved::write(&run, receipt).unwrap()).unwrap();
        }
    }
});

fn reply(line: &[u8]) -> Reply {
    let (status, body) = match line {
        [code @ ..32, body @ ..] => ([400, 401, 429, 500][usize::from(code % 4)], body),
        _ => (200, line),
    };
    Reply::Http { status, content_type: String::new(), retry_after: None, body: body.into() }
}
