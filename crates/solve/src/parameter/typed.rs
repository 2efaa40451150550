//! Parameters with a Rust type, which is how methods read them.

use std::marker::PhantomData;
use std::sync::Arc;

use super::declaration::{Declaration, Form, Setting, Value};
use super::settings::Settings;

#[derive(Debug)]
pub struct Parameter<T> {
    pub declaration: Declaration,
    value_type: PhantomData<fn() -> T>,
}

impl<T: Typed> Parameter<T> {
    /// In a `static`, a form that does not suit the type fails to compile.
    pub const fn new(declaration: Declaration) -> Self {
        let (sort, has_default) = match declaration.form {
            Form::Switch => (Sort::Switch, true),
            Form::Whole { default, .. } => (Sort::Whole, default.is_some()),
            Form::Number { default, .. } => (Sort::Number, default.is_some()),
            Form::Numbers { .. } => (Sort::Numbers, true),
            Form::OneOf { default, .. } => (Sort::OneOf, default.is_some()),
            Form::Text { .. } => (Sort::Text, false),
        };
        assert!(sort as u8 == T::SORT as u8, "the form must suit the type");
        assert!(has_default != T::IS_OPTIONAL, "only an Option has no default");
        assert!(declaration.id != Declaration::USUAL.id, "a parameter needs its own id");
        Self { declaration, value_type: PhantomData }
    }

    pub fn of(&self, settings: &Settings) -> T {
        let value = settings.get(&self.declaration).cloned();
        T::from_value(value.or_else(|| self.declaration.default()))
    }

    /// The range is checked when the run is used.
    pub fn to(&self, value: T) -> Setting {
        self.declaration.setting(value.into_value())
    }

    pub fn unset(&self) -> Setting {
        self.declaration.unset()
    }
}

#[derive(Clone, Copy)]
pub enum Sort {
    Switch,
    Whole,
    Number,
    Numbers,
    OneOf,
    Text,
}

/// A type that a parameter can have.
pub trait Typed {
    const SORT: Sort;
    const IS_OPTIONAL: bool = false;

    /// Values are checked on their way into a run, so one of another sort does not come.
    fn from_value(value: Option<Value>) -> Self;

    fn into_value(self) -> Option<Value>;
}

macro_rules! typed {
    ($($type:ty: $sort:ident),*) => {$(
        impl Typed for $type {
            const SORT: Sort = Sort::$sort;

            fn from_value(value: Option<Value>) -> Self {
                if let Some(Value::$sort(inner)) = value { inner } else { Self::default() }
            }

            fn into_value(self) -> Option<Value> {
                Some(Value::$sort(self))
            }
        }
    )*};
}

typed!(bool: Switch, u64: Whole, f64: Number, Vec<f64>: Numbers, u16: OneOf, Arc<str>: Text);

impl Typed for u32 {
    const SORT: Sort = Sort::Whole;

    fn from_value(value: Option<Value>) -> Self {
        u64::from_value(value) as Self
    }

    fn into_value(self) -> Option<Value> {
        u64::from(self).into_value()
    }
}

impl<T: Typed> Typed for Option<T> {
    const SORT: Sort = T::SORT;
    const IS_OPTIONAL: bool = true;

    fn from_value(value: Option<Value>) -> Self {
        value.map(|value| T::from_value(Some(value)))
    }

    fn into_value(self) -> Option<Value> {
        self?.into_value()
    }
}

/// Declares an enum whose variants are the alternatives of a parameter: `Name = id, key, label;`.
#[macro_export]
macro_rules! alternatives {
    (
        $(#[$doc:meta])*
        $name:ident { $($variant:ident = $id:literal, $key:literal, $label:literal;)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant = $id,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The form of a parameter of this type.
            pub const fn form(default: Option<Self>) -> $crate::parameter::Form {
                use $crate::parameter::{Alternative, Form};
                Form::OneOf {
                    alternatives: &[$(Alternative { id: $id, key: $key, label: $label },)*],
                    default: match default {
                        Some(default) => Some(default as u16),
                        None => None,
                    },
                }
            }

            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => $key,)* }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }

        impl $crate::parameter::Typed for $name {
            const SORT: $crate::parameter::Sort = $crate::parameter::Sort::OneOf;

            fn from_value(value: Option<$crate::parameter::Value>) -> Self {
                let id = u16::from_value(value);
                Self::ALL.iter().copied().find(|&each| each as u16 == id).unwrap_or(Self::ALL[0])
            }

            fn into_value(self) -> Option<$crate::parameter::Value> {
                (self as u16).into_value()
            }
        }
    };
}
