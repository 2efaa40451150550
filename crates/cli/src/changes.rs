//! The flags that set a run's parameters.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use qpuzzle_core::settings::{self, SOLVER};
use qpuzzle_core::solve::amplify::{ORACLE, ORACLE_TEXT};
use qpuzzle_core::solve::parameter::{Declaration, Form};
use qpuzzle_core::solve::{Nature, methods};

use crate::circuit_file;

const ORACLE_FILE: &str = "oracle-file";

/// The settings that were given. Their flags come from what the methods declare.
#[derive(Clone, Default)]
pub struct Changes {
    pub list: Vec<Change>,
    /// Where the user's oracle was read from.
    pub oracle_file: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Change {
    pub declaration: &'static Declaration,
    pub text: String,
}

impl Changes {
    pub fn add(&mut self, declaration: &'static Declaration, text: &str) {
        self.list.push(Change { declaration, text: text.into() });
    }

    pub fn has(&self, declaration: &Declaration) -> bool {
        self.list.iter().any(|change| change.declaration == declaration)
    }

    pub fn names_hardware(&self) -> bool {
        let mut hardware = methods::ALL.iter().filter(|method| method.nature == Nature::Hardware);
        let solver = self.list.iter().find(|change| *change.declaration == SOLVER.declaration);
        solver.is_some_and(|solver| hardware.any(|it| it.key.eq_ignore_ascii_case(&solver.text)))
    }
}

pub fn keys_of(declaration: &Declaration) -> PossibleValuesParser {
    PossibleValuesParser::new(declaration.alternatives().iter().map(|each| each.key))
}

/// The one flag that stands for settings without being one.
fn oracle_file_flag() -> Arg {
    Arg::new(ORACLE_FILE)
        .long(ORACLE_FILE)
        .help("Run Grover’s search with the oracle in this OpenQASM file, right or wrong")
        .help_heading("Settings")
        .value_name("FILE")
        .conflicts_with_all([ORACLE.declaration.key, ORACLE_TEXT.declaration.key])
        .value_parser(|path: &str| circuit_file::read(path.as_ref()))
}

fn flag(declaration: &'static Declaration) -> Arg {
    let Declaration { key, help, form, .. } = *declaration;
    let flag = Arg::new(key).long(key).help_heading("Settings");
    let with_default = match help.ends_with(']') {
        true => help.into(),
        false => format!("{help} [default: {}]", declaration.spell(None)),
    };
    match form {
        Form::Switch => {
            flag.help(help).action(ArgAction::Set).num_args(0).default_missing_value("true")
        }
        Form::Whole { .. } | Form::Number { .. } | Form::Numbers { .. } => {
            flag.help(with_default).value_name("N").allow_hyphen_values(true)
        }
        Form::Text { .. } => flag.help(with_default).value_name("TEXT"),
        Form::OneOf { .. } => {
            let keys = keys_of(declaration);
            flag.help(with_default).value_name("NAME").ignore_case(true).value_parser(keys)
        }
    }
}

impl Args for Changes {
    fn augment_args(command: Command) -> Command {
        command.args(settings::all().into_iter().map(flag)).arg(oracle_file_flag())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Changes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |declaration: &'static Declaration| {
            Some(Change { declaration, text: matches.get_one::<String>(declaration.key)?.clone() })
        };
        let mut changes = Self {
            list: settings::all().into_iter().filter_map(given).collect(),
            oracle_file: matches.get_raw(ORACLE_FILE).and_then(Iterator::last).map(PathBuf::from),
        };
        if let Some(circuit) = matches.get_one::<String>(ORACLE_FILE) {
            changes.add(&ORACLE_TEXT.declaration, circuit);
            changes.add(&ORACLE.declaration, "yours");
            if !changes.has(&SOLVER.declaration) {
                changes.add(&SOLVER.declaration, methods::grover::METHOD.key);
            }
        }
        Ok(changes)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|changes| *self = changes)
    }
}
