//! How each type of setting is read, written and kept in range.

/// The type of a setting. An error completes the sentence "it must be…".
pub(super) trait Value: Sized {
    /// The keys and labels to choose from, if there is a list.
    const OPTIONS: &[(&str, &str)] = &[];
    const IS_SWITCH: bool = false;

    fn parse(text: &str) -> Result<Self, String>;

    fn show(&self) -> String;

    /// The numbers that must lie within the setting's range.
    fn numbers(&self) -> Vec<f64> {
        Vec::new()
    }
}

macro_rules! numbers {
    ($($type:ty: $wanted:literal),*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| $wanted.into())
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn numbers(&self) -> Vec<f64> {
                vec![*self as f64]
            }
        }
    )*};
}

numbers!(u32: "a whole number", u64: "a whole number", f64: "a number");

impl Value for bool {
    const IS_SWITCH: bool = true;

    fn parse(text: &str) -> Result<Self, String> {
        text.parse().map_err(|_| "true or false".into())
    }

    fn show(&self) -> String {
        self.to_string()
    }
}

impl Value for Vec<f64> {
    fn parse(text: &str) -> Result<Self, String> {
        let items = text.split(',').map(str::trim).filter(|_| !text.is_empty());
        items
            .map(|item| item.parse().map_err(|_| "numbers with commas between, each".into()))
            .collect()
    }

    fn show(&self) -> String {
        self.iter().map(f64::to_string).collect::<Vec<_>>().join(",")
    }

    fn numbers(&self) -> Vec<f64> {
        self.clone()
    }
}

/// `None` leaves the choice to the run.
impl<T: Value> Value for Option<T> {
    const OPTIONS: &[(&str, &str)] = T::OPTIONS;

    fn parse(text: &str) -> Result<Self, String> {
        if matches!(text, "" | "auto") { Ok(None) } else { T::parse(text).map(Some) }
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }

    fn numbers(&self) -> Vec<f64> {
        self.as_ref().map(T::numbers).unwrap_or_default()
    }
}
